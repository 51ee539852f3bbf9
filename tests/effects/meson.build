effect_support = static_library('effect-support',
  'expected.c',
  'reference.c',
  'reference/auto-gain.c',
  'reference/camera-noise.c',
  'reference/common.c',
  'reference/godrays-beams.c',
  'reference/godrays-shading.c',
  'reference/godrays-source.c',
  'reference/godrays.c',
  'reference/nightgoggles.c',
  'reference/nightvision-exposure.c',
  'reference/nightvision.c',
  'scenes.c',
  dependencies: support_dep, override_options: ['optimization=3'],
  c_args: ['-fno-math-errno', '-fno-trapping-math'])
effects_dep = declare_dependency(link_with: effect_support, dependencies: support_dep)

# For expected.h: emptied whenever the code that draws the frames changes.
frame_folder = meson.current_build_dir() / 'expected-frames'
fresh_frames = custom_target(input: [effect_support, support], output: 'expected-frames.stamp',
  command: ['sh', '-c', 'rm -rf "$0" && mkdir "$0" && touch "$1"', frame_folder, '@OUTPUT@'],
  build_by_default: true)
effect_env = picture_env + {'LIGHTFX_TEST_FRAMES': frame_folder, 'LIGHTFX_TEST_ONE_GL_CONTEXT': '1'}
effect_kwargs = test_kwargs + {'depends': [plugin_targets, fresh_frames]}

foreach name, suites : {
  'accuracy': twins + gl_dialects,
  'agreement': twins + gl_dialects,
  'denoise': twins,
  'footage': twins,
  'auto-light': twins,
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
    # The first to run draws the expected frames for the others.
    test(name + '-' + suite, program, env: env + effect_env, kwargs: effect_kwargs,
      suite: [suite] + (name == 'denoise' ? ['more-plugins'] : []), # It encodes H.264.
      priority: name == 'accuracy' and suite == 'cpu' ? 1 : 0)
  endforeach
  if name == 'agreement'
    test('agreement-portable', program, args: 'portable', env: cpu_env + picture_env, suite: 'cpu', kwargs: test_kwargs)
  endif
endforeach

test('ray-cells', executable('ray-cells', 'ray-cells.c', dependencies: effects_dep),
  env: cpu_env + picture_env, suite: 'cpu', kwargs: test_kwargs)

# For tests/arm and tests/windows, which need not compile the reference.
executable('other-machine', 'other-machine.c', 'scenes.c', dependencies: support_dep)

deep = executable('deep', 'deep.c', dependencies: [effects_dep, player_dep])
foreach suite, env : twins + gl_dialects
  if suite != 'gles30'
    test('deep-' + suite, deep, env: env + effect_env, suite: suite,
      kwargs: effect_kwargs)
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
