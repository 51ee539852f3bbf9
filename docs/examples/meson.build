example_deps = [gst_app_dep, gst_controller_dep, gst_video_dep, math_dep]
foreach name : ['renderer', 'viewer']
  examples += executable(name, name + '.c', dependencies: example_deps)
endforeach
