# What one orcc writes may not build against another ORC, so none is kept.
orcc = find_program('orcc')
orc_files = files('blur.orc', 'pixels.orc', 'rays.orc', 'tube.orc')
orc_headers = []
orc_sources = []
foreach orc_file : orc_files
  command = [orcc, '--include', 'glib.h', '--internal', '-o', '@OUTPUT@', '@INPUT@']
  orc_headers += custom_target(input: orc_file, output: '@BASENAME@-orc.h', command: command + '--header')
  orc_sources += custom_target(input: orc_file, output: '@BASENAME@-orc.c', command: command + '--implementation')
endforeach

kernel_kwargs = {
  'include_directories': includes,
  'dependencies': [gst_video_dep, orc_dep, math_dep],
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}
kernel_libraries = [
  static_library('lightfx-kernels',
    'blur.c', 'context.c', 'kernels.c', 'noise.c', 'picture.c', 'portable.c', 'stretch.c', 'workers.c',
    orc_headers, c_args: speed_args, kwargs: kernel_kwargs),
  static_library('lightfx-orc', orc_sources,
    c_args: speed_args + cc.get_supported_arguments('-w', '-fwrapv', '-ffp-contract=off', '-fno-sanitize=shift'), kwargs: kernel_kwargs),
]
if has_avx2
  kernel_libraries += static_library('lightfx-avx2',
    'avx2/blur.c', 'avx2/pixels.c', 'avx2/rays.c', 'avx2/sampling.c', 'avx2/tube.c', 'avx2/warp.c',
    c_args: speed_args + ['-mavx2', '-mfma'], kwargs: kernel_kwargs)
endif
