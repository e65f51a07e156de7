add_library(test_main STATIC test_main.cpp cli/classroom.cpp)
target_link_libraries(test_main PUBLIC clinic_cli doctest::doctest)
target_include_directories(test_main PUBLIC .)
target_compile_definitions(test_main PUBLIC
  CLINIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  CLINIC_BINARY_DIR="${PROJECT_BINARY_DIR}")

# One program a folder, and one CTest test for each of its files.
set(folders unit cli book gpu elsewhere)
if(CUDAToolkit_FOUND)
  list(APPEND folders simulator simulator/engine)
endif()
foreach(path IN LISTS folders)
  cmake_path(GET path FILENAME folder)
  file(GLOB sources CONFIGURE_DEPENDS ${path}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_main)
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ${CLINIC_UNITY})
  add_dependencies(${folder}_tests clinic)
  add_dependencies(clinic_tests ${folder}_tests)
  foreach(source IN LISTS sources)
    string(REGEX MATCH "([a-z_]+)_test\\.cpp$" file "${source}")
    set(test ${folder}.${CMAKE_MATCH_1})
    add_test(NAME ${test} COMMAND ${folder}_tests --source-file=*/${file})
    set_tests_properties(${test} PROPERTIES RUN_SERIAL ON SKIP_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
endforeach()

# The instructor's commands are in Python, and so are their tests.
file(GLOB scripts CONFIGURE_DEPENDS grading/*_test.py)
if(CUDAToolkit_FOUND)
  list(APPEND scripts "${CMAKE_CURRENT_SOURCE_DIR}/simulator/counters_test.py")
endif()
foreach(script IN LISTS scripts)
  string(REGEX MATCH "([a-z]+)/([a-z_]+)_test\\.py$" file "${script}")
  set(test ${CMAKE_MATCH_1}.${CMAKE_MATCH_2})
  add_test(NAME ${test}
           COMMAND sh -c "python3 -I -c 'import tomllib' || exit 77; exec python3 -B \"$0\"" "${script}")
  set_tests_properties(${test} PROPERTIES
    RUN_SERIAL ON SKIP_RETURN_CODE 77 ENVIRONMENT "CLINIC_BINARY_DIR=${PROJECT_BINARY_DIR}")
endforeach()

add_test(NAME slow.stored_traces COMMAND sh -c
         "python3 -I -c 'import tomllib' || exit 77; python3 -B \"$0\" --stored && python3 -B \"$0\" --stored --no-counters"
         "${CMAKE_CURRENT_SOURCE_DIR}/slow/score.py")
set_tests_properties(slow.stored_traces PROPERTIES
  SKIP_RETURN_CODE 77 ENVIRONMENT "CLINIC_BINARY_DIR=${PROJECT_BINARY_DIR}")

# These build the course again, or crawl the book. With no GPU, `selftest` runs them only if asked.
set_tests_properties(book.browser book.explain_page cli.new_lesson cli.released elsewhere.graded elsewhere.notebook elsewhere.package
                     elsewhere.remote grading.autograder grading.handout PROPERTIES LABELS slow)

if(CUDAToolkit_FOUND)
  file(GLOB programs CONFIGURE_DEPENDS programs/*.cu)
  foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    add_executable(${name} "${source}")
    add_dependencies(gpu_tests ${name})
  endforeach()
  target_link_libraries(burst_load PRIVATE clinic_device)
  target_link_libraries(scratch_each_step PRIVATE ${CMAKE_DL_LIBS})
  target_compile_options(debug_build PRIVATE -G)
  add_test(NAME simulator.slow_programs
           COMMAND sh -c "python3 -I -c 'import tomllib' || exit 77; exec python3 -B \"$0\" --simulate"
                   "${CMAKE_CURRENT_SOURCE_DIR}/slow/score.py")
  set_tests_properties(simulator.slow_programs PROPERTIES
    LABELS slow RUN_SERIAL ON SKIP_RETURN_CODE 77 ENVIRONMENT "CLINIC_BINARY_DIR=${PROJECT_BINARY_DIR}")
  target_link_libraries(engine_tests PRIVATE clinic_simulator)
  target_include_directories(engine_tests PRIVATE ../simulator)
  target_include_directories(book_tests SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endif()

foreach(name cuda nvidia-ml)
  add_library(fake_${name} MODULE fakes/driver.cpp)
  set_target_properties(fake_${name} PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fakes")
  add_dependencies(cli_tests fake_${name})
endforeach()

if(TARGET clinic_tracer)
  add_library(fake_cupti MODULE fakes/cupti.cpp)
  target_include_directories(fake_cupti SYSTEM PRIVATE "${CUPTI_INCLUDE_DIR}" ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(fake_cupti PRIVATE ${CMAKE_DL_LIBS})
  add_library(torch_cpu SHARED fakes/torch.cpp) # the tracer finds it by its soname
  set_target_properties(fake_cupti torch_cpu PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fakes/tracing")
  add_dependencies(unit_tests clinic_tracer fake_cupti torch_cpu)
endif()
