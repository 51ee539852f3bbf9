player_dep = declare_dependency(
  link_with: static_library('player', 'player.c', 'numbered.c', 'frames.c', 'knobs.c',
    dependencies: support_dep),
  dependencies: support_dep)

images = custom_target(input: 'make-images.py', output: 'images', build_by_default: true,
  command: [find_program('/usr/bin/python3', 'python3'), '@INPUT@', '@OUTPUT@'])
folder_args = [
  '-DIMAGE_FOLDER="@0@"'.format(images.full_path()),
  '-DLOCALE_FOLDER="@0@"'.format(fs.parent(comma_locale.full_path())),
]

# The suite "threaded" is for ThreadSanitizer, and "more-plugins" needs more than
# gst-plugins-base.
pipeline_tests = {
  'pairing': ['threaded'],
  'seeking': ['threaded'],
  'live': ['threaded'],
  'properties': ['threaded'],
  'soak': ['threaded', 'soak'],
  'layouts': [],
  'streams': [],
  'bad-input': [],
  'memory': [],
  'out-of-memory': [],
  'applications': ['more-plugins'],
  'image-files': ['more-plugins'],
}
# Each runs whole on the CPU. For the others, these run their smoke cases ...
smoke_tests = ['pairing', 'seeking', 'live', 'properties', 'soak', 'streams', 'bad-input',
  'applications', 'image-files']
smoke_tests = {'gl': smoke_tests + ['layouts'], 'auto': smoke_tests}
# ... and these run whole in the suite "soak".
thorough_tests = {
  'gl': ['properties', 'layouts', 'streams', 'memory', 'out-of-memory'],
  'auto': ['properties', 'seeking', 'streams'],
}
# Freed blocks that GLib or glibc keep for each thread would count as heap in use.
soak_env = {
  'GST_TRACERS': 'leaks',
  'G_SLICE': 'always-malloc',
  'GLIBC_TUNABLES': 'glibc.malloc.tcache_count=0',
}
extra_envs = {
  'soak': soak_env,
  'layouts': picture_env,
  'out-of-memory': {'G_SLICE': 'always-malloc'},
}
foreach name, suites : pipeline_tests
  if name == 'out-of-memory'
    program = executable(name, name + '.c', export_dynamic: true,
      dependencies: [player_dep, cc.find_library('dl', required: false)])
  else
    program = executable(name, name + '.c', tsan_sources, c_args: folder_args,
      dependencies: player_dep, export_dynamic: tsan_sources != [])
  endif
  foreach twin, twin_env : twins + {'auto': auto_env}
    env = twin_env + extra_envs.get(name, {})
    if twin == 'cpu' or name in smoke_tests[twin]
      test(name, program, suite: [twin, 'pipelines'] + suites, env: env, kwargs: test_kwargs)
    endif
    if name in thorough_tests.get(twin, [])
      test(name + '-thorough', program, suite: [twin, 'pipelines', 'soak'] + suites,
        env: env + {'LIGHTFX_TEST_THOROUGH': '1'}, kwargs: test_kwargs)
    endif
  endforeach
endforeach

random_seeks = executable('random-seeks', 'random-seeks.c', tsan_sources,
  dependencies: player_dep, export_dynamic: tsan_sources != [])
foreach kind, suite : {'streams': 'threaded', 'clips': 'more-plugins'}
  test('random-seeks-in-' + kind, random_seeks, suite: ['cpu', 'pipelines', suite],
    env: cpu_env + {'GST_CHECKS': kind + '_*'}, kwargs: test_kwargs)
endforeach

if gst_gl_dep.found()
  test('auto', executable('auto', 'auto.c', tsan_sources, dependencies: player_dep,
      export_dynamic: tsan_sources != []),
    suite: ['auto', 'pipelines', 'threaded'], env: auto_env, kwargs: test_kwargs)
  test('gl-inputs', executable('gl-inputs', 'gl-inputs.c', dependencies: player_dep),
    suite: ['gl', 'pipelines'], env: gl_env, kwargs: test_kwargs)
  program = executable('gl-context', 'gl-context.c', dependencies: [player_dep, gst_gl_dep])
  foreach suite, env : {'gl': gl_env} + gl_dialects
    test('gl-context', program, suite: [suite, 'pipelines'], env: env, kwargs: test_kwargs)
  endforeach
endif
