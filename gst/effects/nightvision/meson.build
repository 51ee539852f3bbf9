effect_sources += files('nightvision.c', 'nightvision-tube.c')
effect_cpu_sources += files('nightvision-cpu.c', 'nightvision-exposure.c')
