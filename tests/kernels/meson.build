kernels_dep = declare_dependency(sources: orc_headers, link_with: [cpu_libraries, shared_code],
  include_directories: [includes, test_includes], dependencies: [orc_dep, test_deps])
calls = custom_target(input: orc_files, output: 'calls.c', depend_files: kernel_table_script,
  command: [find_program('make_calls.py'), '@OUTPUT@', kernel_table_script, '@INPUT@'])
kernel_calls_dep = declare_dependency(
  link_with: static_library('kernel-calls', calls, dependencies: kernels_dep),
  dependencies: kernels_dep)

orc = executable('orc', 'orc.c', dependencies: kernel_calls_dep)
variants = executable('variants', 'variants.c', dependencies: kernels_dep)
rays = executable('rays', 'rays.c', dependencies: kernels_dep)
kernel_kwargs = {'suite': 'kernels', 'timeout': 600}

# A target that this processor lacks is reported as skipped.
foreach target, flags : vector_targets
  test('variants-' + target, variants, args: target, env: cpu_env, kwargs: kernel_kwargs)
  test('rays-' + target, rays, args: target, env: cpu_env, kwargs: kernel_kwargs)
endforeach
# No processor runs the NEON that ORC itself compiles.
if 'NEON' not in vector_targets
  test('orc', orc, args: 'C', env: cpu_env, kwargs: kernel_kwargs)
endif
test('orc-backup', orc, args: 'C', env: cpu_env + {'ORC_CODE': 'backup'}, kwargs: kernel_kwargs)
foreach target : ['AVX2', 'NEON']
  if target in vector_targets
    test('orc-translated', orc, args: target, env: cpu_env, kwargs: kernel_kwargs)
  endif
endforeach

test('float-mode', executable('float-mode', 'float-mode.c', tsan_sources,
    dependencies: support_dep, export_dynamic: tsan_sources != []),
  env: cpu_env + {'LIGHTFX_PORTABLE': '1'}, suite: ['cpu', 'threaded'], kwargs: test_kwargs)
