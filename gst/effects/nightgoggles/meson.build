effect_sources += files('nightgoggles.c')
effect_cpu_sources += files('nightgoggles-cpu.c', 'nightgoggles-lens.c')
