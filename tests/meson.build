photo_folder = meson.project_source_root() / 'docs' / 'photos'

test_includes = include_directories('.')
test_deps = [check_dep, gst_video_dep, gst_controller_dep, pixbuf_dep, math_dep,
  declare_dependency(link_whole: static_library('startup-leaks', 'support/startup-leaks.c', dependencies: gst_dep))]
support = static_library('support', 'support/picture.c', 'support/rig.c',
  c_args: ['-DPHOTO_FOLDER="@0@"'.format(photo_folder), '-fno-trapping-math'],
  include_directories: test_includes, dependencies: test_deps,
  override_options: ['optimization=3'])
support_dep = declare_dependency(link_with: support, include_directories: test_includes,
  dependencies: test_deps)

cpu_env = {
  'GST_PLUGIN_PATH': plugin_build_dir,
  'GST_REGISTRY': meson.current_build_dir() / 'registry.bin',
  'XDG_DATA_HOME': meson.current_build_dir() / 'data',
  'CK_DEFAULT_TIMEOUT': '120',
  'LIGHTFX_TEST_PLUGINS': 'lightfx',
}
bench_env = cpu_env + {
  'LIGHTFX_TEST_PLUGINS': 'lightfxgl',
  'GST_GL_WINDOW': 'egl-device',
  'GST_GL_PLATFORM': 'egl',
  'GST_GL_API': 'opengl3',
}
# The tests draw a few small frames with each of many shaders, and run side by side.
gl_env = bench_env + {
  'GALLIVM_PERF': 'nopt',
  'LP_NUM_THREADS': '0',
  'MALLOC_PERTURB_': '0', # It would mostly fill the driver's memory.
}

# For tests of pictures, where loading the GL driver and faulting in large frames
# would take as long as the rest. The cases share a process, whose heap keeps its pages.
picture_env = {
  'CK_FORK': 'no',
  'GLIBC_TUNABLES': ':'.join('glibc.malloc.arena_max=1', 'glibc.malloc.mmap_max=0',
    'glibc.malloc.trim_threshold=1000000000', 'glibc.malloc.hugetlb=1'),
}

# Each is a test suite, and the environment that its tests run in.
twins = {'cpu': cpu_env}
auto_env = gl_env + {'LIGHTFX_TEST_PLUGINS': 'auto'}
gl_dialects = {}
if gst_gl_dep.found()
  twins += {'gl': gl_env}
  gl_dialects = {
    'gles': gl_env + {'GST_GL_API': 'gles2'},
    'gles30': gl_env + {'GST_GL_API': 'gles2', 'MESA_GLES_VERSION_OVERRIDE': '3.0',
      'MESA_EXTENSION_OVERRIDE': '-GL_EXT_color_buffer_float'},
  }
endif
test_kwargs = {'depends': plugin_targets, 'timeout': 600}
# Every program in the suite "threaded" links and exports these.
tsan_sources = get_option('b_sanitize') == 'thread' ? files('support/tsan-locks.c') : []

subdir('kernels')
subdir('settings')
subdir('pipelines')
subdir('effects')
subdir('scene')
subdir('project')
subdir('bench')
