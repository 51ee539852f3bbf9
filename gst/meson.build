# Each has a folder under effects/, which sets the variables listed below.
effects = [
  'nightvision',
  'nightgoggles',
  'godrays',
]

if host_machine.endian() != 'little'
  error('The kernels need a little-endian processor.')
endif

# What each source in vector_sources is compiled for, and with which flags.
vector_targets = {'C': []}
if host_machine.cpu_family() in ['x86', 'x86_64']
  vector_targets += {'SSE4': ['-msse4.1'], 'AVX2': ['-mavx2', '-mfma']}
elif host_machine.cpu_family() == 'aarch64'
  vector_targets += {'NEON': []}
elif host_machine.cpu_family() == 'arm'
  # Debian's baseline lacks NEON, and Raspberry Pi OS's is ARMv6. A soft-float ABI cannot have it.
  foreach flags : [[], ['-mfpu=neon'], ['-march=armv7-a', '-mfpu=neon']]
    if cc.get_define('__ARM_NEON', args: flags) != ''
      vector_targets += {'NEON': flags}
      break
    endif
  endforeach
endif

effect_list = ''
foreach effect : effects
  effect_list += ' X (@0@)'.format(effect)
endforeach
config = configuration_data()
config.set_quoted('PACKAGE', meson.project_name())
config.set_quoted('PACKAGE_NAME', get_option('package-name'))
config.set_quoted('PACKAGE_ORIGIN', get_option('package-origin'))
config.set_quoted('VERSION', meson.project_version())
config.set_quoted('LFX_SYSTEM_PRESET_FOLDER',
  gst_dep.get_variable('datadir', default_value: get_option('prefix') / get_option('datadir')) / 'gstreamer-1.0' / 'presets')
config.set('LFX_FOR_EACH_EFFECT(X)', effect_list)
config.set('LFX_HAVE_X86', 'AVX2' in vector_targets)
config.set('LFX_HAVE_NEON', 'NEON' in vector_targets)

# The plain C loops rely on being vectorised, which these allow.
speed_args = cc.get_supported_arguments('-fno-math-errno', '-fno-trapping-math')
if get_option('optimization') == '2'
  speed_args += cc.get_supported_arguments('-O3')
endif
# MinGW's GCC does not align the stack for the AVX2 registers that it spills.
if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
  speed_args += cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
endif
# With no vector unit, GCC 12 packs two words in an integer and takes the high half of their products as one.
if cc.get_id() == 'gcc' and cc.version().startswith('12.') and host_machine.cpu_family() not in ['x86_64', 'aarch64']
  speed_args += '-fno-tree-vectorize'
  foreach target, flags : vector_targets
    vector_targets += {target: flags + (target == 'C' ? [] : ['-ftree-vectorize'])}
  endforeach
endif

includes = include_directories('.', 'cpu')
common_deps = [gst_dep, gst_base_dep, gst_video_dep, pixbuf_dep, math_dep]

cpu_sources = []
vector_sources = []
orc_files = []
subdir('core')
subdir('dsp')
subdir('pixels')
subdir('scene')
subdir('settings')
subdir('element')
subdir('mask')
subdir('auto')

effect_sources = []
effect_gl_sources = []
embedded = {} # file name: text
fragment_shaders = {} # likewise
glsl_includes = {'core/hdr-math.h': fs.read('core/hdr-math.h')} # path: text
foreach effect : effects
  effect_shaders = []
  subdir('effects' / effect)
  folder = 'effects' / effect
  if fs.exists(folder / effect + '.prs')
    embedded += {effect + '.prs': fs.read(folder / effect + '.prs')}
  endif
  foreach name : effect_shaders
    if name.endswith('.frag')
      fragment_shaders += {name: fs.read(folder / 'gl' / name)}
    else
      glsl_includes += {folder / 'gl' / name: fs.read(folder / 'gl' / name)}
    endif
  endforeach
  formulas = folder / effect + '-math.h'
  if fs.exists(formulas)
    glsl_includes += {formulas: fs.read(formulas)}
  endif
endforeach

if gst_gl_dep.found()
  subdir('passes')
endif

foreach name, text : embedded
  configure_file(input: 'embed.h.in', output: name + '.h', configuration: {
    'NAME': name.underscorify(),
    'TEXT': text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n"'),
  })
endforeach

library_kwargs = {
  'include_directories': includes,
  'c_args': speed_args,
  'gnu_symbol_visibility': 'hidden',
}
shared_code = static_library('lightfx-shared',
  core_sources, scene_sources, effect_sources, settings_sources, element_sources, mask_sources,
  dependencies: common_deps, pic: true, kwargs: library_kwargs)

subdir('cpu')
configure_file(output: 'config.h', configuration: config)

plugins_dir = get_option('plugindir')
if plugins_dir == ''
  plugins_dir = get_option('libdir') / 'gstreamer-1.0'
endif
plugin_kwargs = library_kwargs + {'install': true, 'install_dir': plugins_dir}
plugins = {
  'lightfx': library('gstlightfx', auto_sources,
    'cpu/aggregator.c', 'cpu/backend.c', 'cpu/filter.c', 'cpu/plugin.c',
    link_whole: [shared_code, cpu_libraries],
    dependencies: [common_deps, orc_dep],
    kwargs: plugin_kwargs),
}
if gst_gl_dep.found()
  plugins += {
    'lightfxgl': library('gstlightfxgl',
      'gl/aggregator.c', 'gl/backend.c', 'gl/caps.c', 'gl/filter.c', 'gl/plugin.c',
      'gl/rehearsal.c',
      pass_sources, effect_gl_sources,
      link_whole: shared_code,
      dependencies: [common_deps, gst_gl_dep],
      kwargs: plugin_kwargs),
  }
endif

# Static plugins are linked through pkg-config, or as a subproject's dependency.
plugin_targets = []
foreach name, plugin : plugins
  plugin_targets += plugin
  meson.override_dependency('gst' + name, declare_dependency(link_with: plugin, dependencies: gst_dep))
  if get_option('default_library') != 'shared'
    import('pkgconfig').generate(plugin, install_dir: plugins_dir / 'pkgconfig')
  endif
endforeach

plugin_build_dir = meson.current_build_dir()
devenv = environment()
devenv.prepend('GST_PLUGIN_PATH', plugin_build_dir)
meson.add_devenv(devenv)
