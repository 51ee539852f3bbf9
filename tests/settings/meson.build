# Few machines have a decimal-comma locale installed, so the test makes its own.
# Where that cannot be done, the test fails rather than the build.
comma_locale = custom_target(output: 'comma', build_by_default: true,
  command: ['sh', '-c', 'localedef -i de_DE -f UTF-8 "$0" || mkdir -p "$0"', '@OUTPUT@'])
settings_env = {
  'LOCPATH': meson.current_build_dir(),
  'SETTINGS_SAMPLES': meson.current_source_dir() / 'samples',
}

settings_support = static_library('settings-support', 'inspect.c', 'user-presets.c',
  dependencies: support_dep)
unit_dep = declare_dependency(link_with: shared_code, include_directories: includes, dependencies: common_deps)
every_twin = twins + {'auto': auto_env}
programs = {
  'engine': {'cpu': cpu_env},
  'interface': every_twin,
  'keyframes': every_twin,
  'loading': {'cpu': cpu_env},
  'preset-property': every_twin,
  'presets': every_twin,
  'readings': every_twin,
  'timeline': {'cpu': cpu_env},
}
if gst_gl_dep.found()
  programs += {'other-build': {'auto': auto_env}}
endif
foreach name, suites : programs
  program = executable(name, name + '.c', link_with: settings_support, dependencies: [support_dep, unit_dep],
    c_args: '-DGSTREAMER_DATADIR="@0@"'.format(gst_dep.get_variable('datadir')),
    export_dynamic: name == 'loading')
  foreach suite, env : suites
    # Loading the GL driver for each case would take longer than the cases.
    test(name, program, suite: suite, env: env + settings_env + (suite == 'gl' ? picture_env : {}),
      kwargs: test_kwargs)
  endforeach
endforeach

# Compiled everywhere so that it cannot rot; the script fuzz links and runs it.
fuzz_target = static_library('fuzz-target', 'fuzz-keyframes.c', dependencies: support_dep)
if cc.get_id() == 'clang'
  executable('fuzz-keyframes', link_whole: fuzz_target, dependencies: support_dep,
    link_args: '-fsanitize=fuzzer', build_by_default: false)
endif
