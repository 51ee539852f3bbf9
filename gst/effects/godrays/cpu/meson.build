cpu_sources += files('radial-blur.c', 'ray-tile.c', 'renderer.c', 'transmittance.c')
orc_files += files('rays.orc')
