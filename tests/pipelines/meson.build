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

# Each runs once for each twin, and knows which of its cases are for the CPU alone. The suite
# "threaded" is for ThreadSanitizer, and "more-plugins" needs more than gst-plugins-base.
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
  'applications': ['more-plugins'],
  'image-files': ['more-plugins'],
}
also_for_auto = ['pairing', 'seeking', 'live', 'properties', 'soak', 'streams',
  'bad-input', 'applications', 'image-files']
# Freed blocks that GLib or glibc keep for each thread would count as heap in use.
soak_env = {
  'GST_TRACERS': 'leaks',
  'G_SLICE': 'always-malloc',
  'GLIBC_TUNABLES': 'glibc.malloc.tcache_count=0',
}
# The tests draw a few small frames with each of many shaders.
compiling_env = {'GALLIVM_PERF': 'nopt', 'LP_NUM_THREADS': '0'}
extra_envs = {
  'soak': soak_env,
  'layouts': picture_env,
}
tsan_sources = get_option('b_sanitize') == 'thread' ? files('tsan-locks.c') : []
foreach name, suites : pipeline_tests
  program = executable(name, name + '.c', tsan_sources, c_args: folder_args,
    dependencies: player_dep, export_dynamic: tsan_sources != [])
  foreach twin, env : twins
    test(name, program, suite: [twin, 'pipelines'] + suites,
      env: env + compiling_env + extra_envs.get(name, {}), kwargs: test_kwargs)
  endforeach
  if name in also_for_auto
    test(name, program, suite: ['auto', 'pipelines'] + suites,
      env: auto_env + compiling_env + extra_envs.get(name, {}), kwargs: test_kwargs)
  endif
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
    suite: ['auto', 'pipelines', 'threaded'], env: auto_env + compiling_env, kwargs: test_kwargs)
  test('gl-inputs', executable('gl-inputs', 'gl-inputs.c', dependencies: player_dep),
    suite: ['gl', 'pipelines'], env: gl_env + compiling_env, kwargs: test_kwargs)
  program = executable('gl-context', 'gl-context.c', dependencies: [player_dep, gst_gl_dep])
  foreach suite, env : {'gl': gl_env} + gl_dialects
    test('gl-context', program, suite: [suite, 'pipelines'], env: env + compiling_env, kwargs: test_kwargs)
  endforeach
endif

program = executable('out-of-memory', 'out-of-memory.c', export_dynamic: true,
  dependencies: [player_dep, cc.find_library('dl', required: false)])
foreach twin, env : twins
  test('out-of-memory', program, suite: [twin, 'pipelines'],
    env: env + compiling_env + {'G_SLICE': 'always-malloc'}, kwargs: test_kwargs)
endforeach
