sparkbone_need_doctest()
find_package(Threads REQUIRED)

option(SPARKBONE_UNITY_TESTS "Compile test files together, so that they share their kernels" ON)

add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest example_models Threads::Threads)

function(add_doctest name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE test_main ${arg_LIBRARIES})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${SPARKBONE_UNITY_TESTS} UNITY_BUILD_BATCH_SIZE 7)
    add_test(NAME ${name} COMMAND ${name})
endfunction()

# These need only GLM, and are the ones that matrix.py runs on every platform.
file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp particles/*.cpp animation/*.cpp rigged/*.cpp)
add_doctest(core_tests SOURCES ${core_sources} property_test.cpp threads_test.cpp)
add_doctest(allocation_tests SOURCES allocation_test.cpp)
add_doctest(render_tests SOURCES gl/render_test.cpp LIBRARIES example_graphics)

if(UNIX)
    add_doctest(io_tests SOURCES io/gltf_test.cpp io/formats_test.cpp LIBRARIES sparkbone::gltf sparkbone::assimp)
    find_path(SPARKBONE_ASSIMP_MODELS FBX/huesitos.fbx PATH_SUFFIXES share/assimp/models)
    target_compile_definitions(io_tests PRIVATE "CORPUS=\"${SPARKBONE_CORPUS}\"" "ASSIMP_MODELS=\"${SPARKBONE_ASSIMP_MODELS}\"")
endif()

# `./dev fuzz`, packaging.py and matrix.py build these; the target is here so that clang-tidy sees them.
add_library(built_elsewhere OBJECT EXCLUDE_FROM_ALL fuzz/bvh.cpp fuzz/gltf.cpp consumer/main.cpp consumer/other.cpp
            consumer/tour.cpp)
target_link_libraries(built_elsewhere PRIVATE sparkbone::gltf)

file(GLOB pages CONFIGURE_DEPENDS ../README.md ../docs/*.md)
add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/doc_blocks.cpp" DEPENDS extract_doc_blocks.py ${pages}
                   COMMAND "${SPARKBONE_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/extract_doc_blocks.py"
                           "${PROJECT_BINARY_DIR}/doc_blocks.cpp" ${pages} VERBATIM)
add_library(doc_blocks OBJECT "${PROJECT_BINARY_DIR}/doc_blocks.cpp")
target_link_libraries(doc_blocks PRIVATE sparkbone::gltf sparkbone_glad)
target_compile_options(doc_blocks PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)

add_test(NAME include_direction COMMAND "${SPARKBONE_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/check_headers.py")

foreach(example fountain walker effects playground crowd viewer)
    add_test(NAME example_${example} COMMAND ${example} --frames 30 --screenshot ${example}.png)
endforeach()
add_test(NAME example_walker_lists_clips COMMAND walker --clip Wlak)
set_tests_properties(example_walker_lists_clips PROPERTIES PASS_REGULAR_EXPRESSION "no clip 'Wlak'.*'Walk', 1 'Run'")

if(EXISTS "${SPARKBONE_CORPUS}/../check_poses.py")
    add_test(NAME corpus_poses
             COMMAND "${SPARKBONE_PYTHON}" "${SPARKBONE_CORPUS}/../check_poses.py" $<TARGET_FILE:inspect> "${SPARKBONE_CORPUS}")
else()
    message(NOTICE "sparkbone: there is no corpus at ${SPARKBONE_CORPUS}, so the tests on real models are skipped")
endif()

if(UNIX)
    add_test(NAME packaging COMMAND "${SPARKBONE_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/packaging.py")
    set_tests_properties(packaging PROPERTIES COST 100)
    set(folders "$<TARGET_PROPERTY:sparkbone,INTERFACE_INCLUDE_DIRECTORIES>")
    add_test(NAME mistakes COMMAND "${SPARKBONE_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/mistakes.py" "${CMAKE_CXX_COMPILER}"
             "-I$<JOIN:${folders},;-I>" COMMAND_EXPAND_LISTS)
endif()
