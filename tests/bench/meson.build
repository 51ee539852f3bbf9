bench = executable('bench',
  'bench.c', 'contest.c', 'element-contender.c', 'gl-renderer.c', 'kernel-table.c', 'orc-share.c',
  'other-build.c', 'peers.c',
  c_args: ['-DBENCH_FOLDER="@0@"'.format(meson.current_source_dir())] + (gst_gl_dep.found() ? ['-DHAVE_GL'] : []),
  dependencies: [effects_dep, kernel_calls_dep, gst_gl_dep, cc.find_library('dl', required: false)])
benchmark('tables', bench, env: gl_env, depends: plugin_targets, timeout: 0, verbose: true)

# For tests/aarch64.
shared_module('qemu-counter', 'qemu-counter.c')
