bench = executable('bench',
  'bench.c', 'child-contender.c', 'contest.c', 'element-contender.c', 'gl-renderer.c', 'peers.c',
  c_args: ['-DBENCH_FOLDER="@0@"'.format(meson.current_source_dir())] + (gst_gl_dep.found() ? ['-DHAVE_GL'] : []),
  dependencies: [effects_dep, gst_gl_dep])
benchmark('tables', bench, env: bench_env, depends: plugin_targets, timeout: 0, verbose: true)

# For tests/arm.
executable('counted-frames', 'counted-frames.c', 'contest.c', dependencies: support_dep)
shared_module('qemu-counter', 'qemu-counter.c', include_directories: test_includes,
  dependencies: dependency('glib-2.0'))
