project('gst-lightfx', 'c',
  version: '0.3.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 0.63',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
fs = import('fs')

# Callbacks rarely use every argument, and table rows leave fields at zero.
add_project_arguments(cc.get_supported_arguments(
  '-Wno-unused-parameter', '-Wno-missing-field-initializers',
  '-Wmissing-prototypes', '-Wshadow', '-Wvla'), language: 'c')

# Older Clang takes a g_autoptr that only holds a lock or a reference for unused.
if cc.get_id() == 'clang' and cc.version().version_compare('< 17')
  add_project_arguments('-Wno-unused-variable', language: 'c')
endif

# Several kernels are called in place, which orcc's prototypes would forbid.
add_project_arguments('-DORC_RESTRICT=', language: 'c')

gst_version = '>= 1.22'
gst_dep = dependency('gstreamer-1.0', version: gst_version)
gst_base_dep = dependency('gstreamer-base-1.0', version: gst_version)
gst_controller_dep = dependency('gstreamer-controller-1.0', version: gst_version)
gst_video_dep = dependency('gstreamer-video-1.0', version: gst_version)
gst_gl_dep = dependency('gstreamer-gl-1.0', version: gst_version,
  required: get_option('gl'))
orc_dep = dependency('orc-0.4', version: '>= 0.4.33')
pixbuf_dep = dependency('gdk-pixbuf-2.0')
math_dep = cc.find_library('m', required: false)

# A project that embeds this one gets only the plugins, unless it asks for more.
extras = {}
foreach name : ['doc', 'examples', 'tests']
  extras += {name: get_option(name).disable_auto_if(meson.is_subproject())}
endforeach
check_dep = dependency('gstreamer-check-1.0',
  required: extras['tests'].require(get_option('default_library') != 'static',
    error_message: 'the tests load the plugins as shared libraries'))

subdir('gst')
subdir('docs')
subdir('tests', if_found: check_dep)
