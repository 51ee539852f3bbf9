examples = []
gst_app_dep = dependency('gstreamer-app-1.0', required: extras['examples'])
subdir('examples', if_found: gst_app_dep)

if extras['doc'].allowed()
  install_subdir('.', install_dir: get_option('datadir') / 'doc' / meson.project_name(),
    strip_directory: true, install_tag: 'doc',
    exclude_files: ['meson.build', 'examples' / 'meson.build', 'examples' / 'demo', 'examples' / 'demo.py'],
    exclude_directories: ['packaging', 'tools', 'examples' / '__pycache__',
      'examples' / 'tuner' / '__pycache__'])
endif

# Of several Pythons, the system's is the one that has PyGObject.
python = find_program('/usr/bin/python3', 'python3', native: true)
foreach name : ['images', 'tables']
  run_target(name, command: [python, files('tools' / 'make_' + name + '.py')],
    env: {'GST_PLUGIN_PATH': plugin_build_dir}, depends: plugin_targets)
endforeach
