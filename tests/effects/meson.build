effects_dep = declare_dependency(
  link_with: static_library('effect-support',
    'reference.c',
    'reference/common.c',
    'reference/godrays-shading.c',
    'reference/godrays-source.c',
    'reference/godrays.c',
    'reference/nightgoggles.c',
    'reference/nightvision-exposure.c',
    'reference/nightvision.c',
    'scenes.c',
    dependencies: support_dep, override_options: ['optimization=3'],
    c_args: ['-fno-math-errno', '-fno-trapping-math']),
  dependencies: support_dep)

foreach name, suites : {
  'accuracy': twins + gl_dialects,
  'agreement': twins + gl_dialects,
  'goggles': twins,
  'intensifier': twins,
  'light': twins,
  'metering': twins,
  'shafts': twins,
  'title': twins,
  'tracking': twins,
  'tube': twins,
}
  program = executable(name, name + '.c', dependencies: effects_dep)
  foreach suite, env : suites
    test(name + '-' + suite, program, env: env + picture_env, suite: suite, kwargs: test_kwargs)
  endforeach
  if name == 'agreement'
    test('agreement-portable', program, args: 'portable', env: cpu_env + picture_env, suite: 'cpu', kwargs: test_kwargs)
  endif
endforeach

# For tests/aarch64.
executable('other-machine', 'other-machine.c', dependencies: effects_dep)

deep = executable('deep', 'deep.c', dependencies: [effects_dep, player_dep])
foreach suite, env : twins + gl_dialects
  if suite != 'gles30'
    test('deep-' + suite, deep, env: env + picture_env, suite: suite, kwargs: test_kwargs)
  endif
endforeach

if gst_gl_dep.found()
  whole_shaders = []
  foreach name, text : shaders
    whole_shaders += configure_file(input: 'shader.in', output: name, configuration: {'TEXT': text})
  endforeach
  validator = find_program('glslangValidator', required: get_option('tests'))
  if validator.found()
    test('shaders', find_program('validate-shader'), args: [validator.full_path(), whole_shaders], suite: 'gl')
  endif
endif
