set(shared clinic_fmt clinic_device clinic_program clinic_on_cpu clinic_judge clinic_check)
if(CLINIC_PREBUILT)
  include("${CLINIC_PREBUILT}")
  set_target_properties(${shared} PROPERTIES IMPORTED_GLOBAL ON)
else()
  add_library(clinic_fmt STATIC fmt.cpp)
  target_include_directories(clinic_fmt SYSTEM PUBLIC
    "$<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>")

  add_library(clinic_device STATIC program/device.cpp)
  target_include_directories(clinic_device PUBLIC . PRIVATE ..)
  target_link_libraries(clinic_device PUBLIC Threads::Threads ${CMAKE_DL_LIBS})

  add_library(clinic_program STATIC
    program/host_cache.cpp program/lesson_main.cpp program/problem.cpp program/problem_program.cpp
    program/profile.cpp program/sampling.cpp program/serve.cpp program/table.cpp)
  target_link_libraries(clinic_program PUBLIC clinic_device
                        PRIVATE clinic_fmt nlohmann_json::nlohmann_json)

  add_library(clinic_on_cpu STATIC program/platform_cpu.cpp program/simulation_off.cpp)
  target_link_libraries(clinic_on_cpu PUBLIC clinic_device)

  file(GLOB judge_sources CONFIGURE_DEPENDS judge/*.cpp system/*.cpp)
  add_library(clinic_judge STATIC ${judge_sources})
  target_include_directories(clinic_judge PRIVATE ..)
  target_include_directories(clinic_judge SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
  target_link_libraries(clinic_judge
    PUBLIC clinic_device clinic_fmt nlohmann_json::nlohmann_json
    PRIVATE reproc tomlplusplus::tomlplusplus)

  file(GLOB check_sources CONFIGURE_DEPENDS judge/check/*.cpp)
  add_library(clinic_check STATIC ${check_sources} program/problem.cpp)
  target_compile_definitions(clinic_check PUBLIC CLINIC_IN_CHECK)
  target_link_libraries(clinic_check PUBLIC clinic_judge doctest::doctest PRIVATE CLI11::CLI11)

  clinic_compile_quickly(clinic_fmt clinic_program clinic_judge clinic_check)
  # The stopwatch, and a loop over every cache line.
  set(optimised program/sampling.cpp program/host_cache.cpp)
  set_source_files_properties(${optimised} PROPERTIES COMPILE_OPTIONS -O2)
  # `clinic` links table.cpp without the rest of a lesson's program.
  set_source_files_properties(${optimised} program/table.cpp judge/check/doctest_runtime.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  # Fetched libraries belong to this build, so only installed ones can be shared with another.
  if(reproc_installed AND CLI11_FOUND AND doctest_FOUND AND fmt_FOUND AND nlohmann_json_FOUND
     AND tomlplusplus_FOUND)
    export(TARGETS ${shared} FILE "${PROJECT_BINARY_DIR}/clinic-targets.cmake")
  endif()
endif()

if(CUDAToolkit_FOUND)
  set(on_cuda program/array_job.cpp program/bare_work.cu program/guarded_array.cu program/platform_cuda.cpp)
  add_library(clinic_on_gpu STATIC ${on_cuda} program/platform_gpu.cu program/simulation_off.cpp)
  target_link_libraries(clinic_on_gpu PUBLIC clinic_device CUDA::cudart_static CUDA::cublas)

  add_library(clinic_simulated STATIC ${on_cuda} program/simulation_on.cpp)
  target_include_directories(clinic_simulated PRIVATE ..)
  target_link_libraries(clinic_simulated PUBLIC clinic_device clinic_simulator)
  clinic_build_for_simulator(clinic_simulated)

  add_library(clinic_arrays STATIC arrays/array_job.cpp arrays/limits.cpp)
  target_include_directories(clinic_arrays SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(clinic_arrays PUBLIC clinic_program)
endif()
