# These use the project as its users do, through programs and the manual's text.
project_env = gl_env + {'PYTHONDONTWRITEBYTECODE': '1', 'BUILD_ROOT': meson.project_build_root()}
project_tests = ['manual', 'tune', 'tune_window']
long_suites = {'install': ['install'], 'tune_window': ['window']}
if gst_gl_dep.found()
  project_tests += ['demo', 'install', 'recipes']
  if examples.length() > 0
    project_tests += ['examples']
  endif
endif

foreach name : project_tests
  test(name, python, args: [files(f'test_@name@.py'), '-v'], env: project_env,
    suite: ['project'] + long_suites.get(name, []),
    depends: plugin_targets + examples, timeout: 1200, priority: name in ['install', 'recipes', 'demo'] ? 1 : 0)
endforeach
