# These call the code that both twins share, with no element around it.
shared_code_dep = declare_dependency(link_with: shared_code, include_directories: includes,
  dependencies: [common_deps, effects_dep])
viewer = static_library('viewer', 'viewer.c', dependencies: shared_code_dep)

foreach name : [
  'cuts',
  'gate',
  'follow',
  'meter',
  'sources',
  'tracker',
]
  test(name, executable(name, name + '.c', link_with: viewer, dependencies: shared_code_dep),
    env: cpu_env + picture_env, suite: 'scene', kwargs: test_kwargs)
endforeach
