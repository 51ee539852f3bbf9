kernels_dep = declare_dependency(sources: orc_headers, link_with: [kernel_libraries, shared_code],
  include_directories: [includes, test_includes], dependencies: [orc_dep, test_deps])
kernel_calls_dep = declare_dependency(
  link_with: static_library('kernel-calls', 'calls.c', dependencies: kernels_dep),
  dependencies: kernels_dep)

kernel_tests = {
  'orc': executable('orc', 'orc.c', 'orc-meanings.c',
    c_args: ['-DKERNEL_FOLDER="@0@"'.format(meson.project_source_root() / 'gst' / 'kernels'),
      cc.get_supported_arguments('-ffp-contract=off')],
    dependencies: kernels_dep),
  'variants': executable('variants', 'variants.c', dependencies: kernel_calls_dep),
}
foreach name, program : kernel_tests
  test('kernels-' + name, program, env: cpu_env, suite: 'kernels', timeout: 600)
  test('kernels-' + name + '-backup', program, env: cpu_env + {'ORC_CODE': 'backup'}, suite: 'kernels', timeout: 600)
endforeach
