element_sources = files(
  'frames.c',
  'mask-event.c',
  'qos.c',
  'register.c',
  'timeline.c',
)
element_sources += custom_target(output: 'headers-hash.h', depfile: 'headers-hash.d',
  command: [find_program('hash_headers.py'), '@OUTPUT@', '@DEPFILE@'])
