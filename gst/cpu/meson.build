# Builds cpu_sources, vector_sources and orc_files into cpu_libraries.

# What one orcc writes may not build against another ORC, so none is kept.
orcc = find_program('orcc')
kernel_table_script = files('../dsp/make_kernel_table.py')
make_kernel_table = find_program(kernel_table_script)
orc_headers = []
orc_sources = []
table_sources = []
neon_sources = []
orc_list = ''
foreach orc_file : orc_files
  name = fs.stem(orc_file)
  command = [orcc, '--include', 'dsp/orc-compile.h', '--internal', '--init-function',
    'lfx_@0@_orc_init'.format(name.underscorify()), '-o', '@OUTPUT@', '@INPUT@']
  table = custom_target(input: orc_file, output: [name + '-kernels.h', name + '-kernels.c', name + '-neon.c'],
    command: [make_kernel_table, '@INPUT@', '@OUTPUT@'])
  orc_headers += [table[0],
    custom_target(input: orc_file, output: name + '-orc.h', command: command + '--header')]
  orc_sources += custom_target(input: orc_file, output: name + '-orc.c', command: command + '--implementation')
  table_sources += table[1]
  neon_sources += table[2]
  orc_list += ' X (@0@)'.format(name.underscorify())
endforeach
config.set('LFX_FOR_EACH_ORC_FILE(X)', orc_list)

cpu_kwargs = {
  'include_directories': includes,
  'dependencies': [common_deps, orc_dep],
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}
# The formulas see only checked values, so min and max can be one instruction.
cpu_args = speed_args + cc.get_supported_arguments('-ffinite-math-only', '-fno-signed-zeros')
orc_args = speed_args + cc.get_supported_arguments('-w', '-fwrapv', '-ffp-contract=off', '-fno-sanitize=shift')
cpu_libraries = [
  static_library('lightfx-cpu', cpu_sources, orc_headers, c_args: cpu_args, kwargs: cpu_kwargs),
  static_library('lightfx-orc', orc_sources, table_sources, orc_headers, c_args: orc_args, kwargs: cpu_kwargs),
]
if 'NEON' in vector_targets
  cpu_libraries += static_library('lightfx-orc-neon', neon_sources, orc_headers,
    c_args: orc_args + vector_targets['NEON'] + '-DLFX_FOR_NEON', kwargs: cpu_kwargs)
endif
foreach target, flags : vector_targets
  # Lanes past the end of a row hold anything, and may overflow.
  cpu_libraries += static_library('lightfx-' + target.to_lower(), vector_sources, orc_headers,
    c_args: cpu_args + flags + ['-DLFX_FOR_' + target, '-fwrapv'], kwargs: cpu_kwargs)
endforeach
