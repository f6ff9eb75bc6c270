sparkbone_need_doctest()
find_package(Threads REQUIRED)

option(SPARKBONE_UNITY_TESTS "Compile test files together, so that they share their kernels" ON)

add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest example_models Threads::Threads)

function(add_doctest name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;NEEDS")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE test_main ${arg_LIBRARIES})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${SPARKBONE_UNITY_TESTS} UNITY_BUILD_BATCH_SIZE 7)
    add_test(NAME ${name} COMMAND ${name} --test-suite-exclude=needs_*)
    # A skip stands for its whole entry, so the cases that need something from the machine get entries of their own.
    foreach(need IN LISTS arg_NEEDS)
        add_test(NAME ${name}_${need} COMMAND ${name} --test-suite=needs_${need})
        set_tests_properties(${name}_${need} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: "
                             FAIL_REGULAR_EXPRESSION "test cases: +0 ")
    endforeach()
endfunction()

# A script exits with 77 if the machine lacks something that it needs.
function(add_script name script)
    add_test(NAME ${name} COMMAND "${SPARKBONE_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN} COMMAND_EXPAND_LISTS)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

function(add_skip name reason)
    add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "skipped: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

# These need only GLM, and are the ones that matrix.py runs on every platform.
file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp particles/*.cpp animation/*.cpp rigged/*.cpp properties/*.cpp stored/*.cpp)
add_doctest(core_tests SOURCES ${core_sources} golden_test.cpp threads_test.cpp)
# Files that use the same kernels are compiled together.
set_target_properties(core_tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS core_sources ITEMS golden_test.cpp threads_test.cpp)
    if(source MATCHES "/(core|particles)/[^/]*$")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP particles)
    elseif(source MATCHES "/(animation|rigged|stored)/[^/]*$")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP animation)
    else()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP both)
    endif()
endforeach()
file(GLOB effect_sources CONFIGURE_DEPENDS effects/*.cpp)
add_doctest(effect_tests SOURCES ${effect_sources} effect_threads_test.cpp)
file(GLOB graph_sources CONFIGURE_DEPENDS graph/*.cpp)
add_doctest(graph_tests SOURCES ${graph_sources})
file(GLOB matching_sources CONFIGURE_DEPENDS matching/*.cpp)
add_doctest(matching_tests SOURCES ${matching_sources} matching_corpus_test.cpp LIBRARIES example_matching NEEDS corpus)
target_compile_definitions(matching_tests PRIVATE "CORPUS=\"${SPARKBONE_CORPUS}\"")
add_doctest(allocation_tests SOURCES allocation_test.cpp hero_test.cpp)
target_compile_definitions(allocation_tests PRIVATE "HERO_GRAPH=\"${PROJECT_SOURCE_DIR}/examples/graphs/hero.graph.json\"")
add_doctest(assertion_tests SOURCES assertion_test.cpp)
add_doctest(render_tests SOURCES gl/render_test.cpp gl/settings_test.cpp gl/effect_test.cpp gl/effect_scene_test.cpp
            LIBRARIES example_effects)
add_test(NAME render_tests_es COMMAND render_tests)
set_tests_properties(render_tests_es PROPERTIES ENVIRONMENT "RENDER_WITH_ES=1;MESA_GLES_VERSION_OVERRIDE=3.0")
set_tests_properties(render_tests render_tests_es PROPERTIES SKIP_REGULAR_EXPRESSION "cannot open a window for OpenGL")
file(GLOB gpu_sources CONFIGURE_DEPENDS gpu/*.cpp)
add_doctest(gpu_tests SOURCES ${gpu_sources} LIBRARIES example_graphics NEEDS glslang)
set_tests_properties(gpu_tests PROPERTIES SKIP_REGULAR_EXPRESSION "cannot open a window for OpenGL|need OpenGL 4.3")

if(UNIX)
    add_doctest(io_tests SOURCES io/gltf_test.cpp io/gltf_material_test.cpp io/gltf_scene_test.cpp io/outfit_test.cpp
                io/formats_test.cpp io/budget_test.cpp io/fbx_test.cpp io/ogre_test.cpp io/legs_test.cpp io/vrm_test.cpp io/mirror_test.cpp
                io/heap.cpp
                LIBRARIES sparkbone::gltf sparkbone::assimp
                NEEDS assimp_models corpus gltfpack locale)
    find_path(SPARKBONE_ASSIMP_MODELS FBX/huesitos.fbx PATH_SUFFIXES share/assimp/models)
    target_compile_definitions(io_tests PRIVATE "CORPUS=\"${SPARKBONE_CORPUS}\"" "ASSIMP_MODELS=\"${SPARKBONE_ASSIMP_MODELS}\"")
    if(TARGET sparkbone::draco AND TARGET sparkbone::meshopt)
        add_doctest(packed_tests SOURCES io/gltf_packed_test.cpp io/heap.cpp LIBRARIES sparkbone::draco sparkbone::meshopt)
    else()
        add_skip(packed_tests "Draco or meshoptimizer is not installed")
    endif()
    if(TARGET sparkbone::fbx)
        add_doctest(ufbx_tests SOURCES io/ufbx_test.cpp io/heap.cpp LIBRARIES sparkbone::fbx)
    else()
        add_skip(ufbx_tests "there is no ufbx; see docs/fbx.md")
    endif()
    file(GLOB effect_file_sources CONFIGURE_DEPENDS effect_files/*.cpp)
    add_doctest(effect_file_tests SOURCES ${effect_file_sources} NEEDS locale)
    target_compile_definitions(effect_file_tests PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
endif()

# Compiling is most of a test run. core_tests and the examples are optimised in full, and these check other things.
function(optimise_less level)
    foreach(target IN LISTS ARGN)
        if(TARGET ${target} AND NOT MSVC)
            target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
        endif()
    endforeach()
endfunction()
optimise_less(-O0 assertion_tests effect_file_tests gpu_tests graph_tests packed_tests ufbx_tests render_tests)
optimise_less(-Og allocation_tests io_tests matching_tests)
optimise_less(-O1 effect_tests)

# `./dev fuzz` and the scripts build these; the target is here so that clang-tidy sees them.
add_library(built_elsewhere OBJECT EXCLUDE_FROM_ALL fuzz/bvh.cpp fuzz/cooked.cpp fuzz/effect.cpp fuzz/gltf.cpp
            fuzz/graph.cpp fuzz/state.cpp consumer/main.cpp consumer/other.cpp
            consumer/launcher.cpp consumer/tour.cpp)
target_link_libraries(built_elsewhere PRIVATE sparkbone::gltf)

file(GLOB pages CONFIGURE_DEPENDS ../README.md ../docs/*.md)
add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/doc_blocks.cpp" DEPENDS extract_doc_blocks.py ${pages}
                   COMMAND "${SPARKBONE_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/extract_doc_blocks.py"
                           "${PROJECT_BINARY_DIR}/doc_blocks.cpp" ${pages} VERBATIM)
add_library(doc_blocks OBJECT "${PROJECT_BINARY_DIR}/doc_blocks.cpp")
target_link_libraries(doc_blocks PRIVATE sparkbone::gltf sparkbone_glad)
target_compile_options(doc_blocks PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)

add_script(include_direction check_headers.py)

if(SPARKBONE_BUILD_EXAMPLES)
    foreach(example fountain galaxy walker effects gallery playground matching crowd viewer editor)
        add_script(example_${example} pictures.py ${example} $<TARGET_FILE:${example}>)
    endforeach()

    add_test(NAME gallery_barrage COMMAND gallery --effect explosion --barrage --frames 90 --screenshot barrage.png)
    set_tests_properties(gallery_barrage PROPERTIES PASS_REGULAR_EXPRESSION "200 of explosion, 6 layers each, in [1-6] draws\n"
                         SKIP_REGULAR_EXPRESSION "cannot open a window for OpenGL")

    function(add_corpus_check name script folder)
        if(EXISTS "${SPARKBONE_CORPUS}/../${script}")
            add_test(NAME ${name} COMMAND "${SPARKBONE_PYTHON}" "${SPARKBONE_CORPUS}/../${script}" $<TARGET_FILE:inspect>
                                          "${SPARKBONE_CORPUS}/${folder}" ${ARGN})
        else()
            add_skip(${name} "there is no corpus at ${SPARKBONE_CORPUS}")
        endif()
    endfunction()
    add_corpus_check(corpus_poses check_poses.py .)
    if(TARGET sparkbone::draco AND TARGET sparkbone::meshopt)
        add_corpus_check(corpus_packed check_points.py packed)
    else()
        add_skip(corpus_packed "Draco or meshoptimizer is not installed")
    endif()
    if(TARGET sparkbone::fbx)
        add_corpus_check(corpus_fbx check_points.py fbx)
    else()
        add_skip(corpus_fbx "there is no ufbx; see docs/fbx.md")
        add_corpus_check(corpus_fbx_or_warned check_points.py fbx --or-warned)
    endif()
endif()

if(SPARKBONE_BUILD_EXAMPLES AND UNIX)
    add_script(editor_input editor.py $<TARGET_FILE:editor>)
    foreach(part cook corpus playground)
        add_script(cooking_${part} cooking.py ${part} $<TARGET_FILE_DIR:cook> "${SPARKBONE_CORPUS}")
    endforeach()

    # ctest ignores the exit status once it matches the output, so the shell prints it.
    function(add_refusal name message example)
        add_test(NAME refuses_${name} COMMAND sh -c [["$0" "$@"; echo "status $?"]] $<TARGET_FILE:${example}> ${ARGN})
        set_tests_properties(refuses_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${message}.*status 1\n")
    endfunction()
    add_refusal(unknown_flag "not expected: --frame" fountain --frame)
    add_refusal(missing_value "--model: 1 required" playground --model)
    add_refusal(fractional_count "--count: takes a whole number from 1 to 100000, not '2.5'" crowd --count 2.5)
    add_refusal(nan "--time: takes a number" inspect a.glb --json --clip 0 --time nan)
    add_refusal(unknown_choice "--effect: snow not in .all,fire" effects --effect snow)
    add_refusal(lone_flag "--clip requires --json" inspect a.glb --clip 0)
    add_refusal(missing_file "FILE is required" inspect --json)
    add_refusal(unknown_clip "no clip 'Wlak'.*'Walk', 1 'Run'" walker --clip Run --clip Wlak)
    add_refusal(unknown_mesh "no mesh 'hat'" walker --hide hat --hide scarf)
    add_refusal(lone_time "--time requires --clip" inspect a.glb --time 1)
    add_refusal(effect_time "--time: takes a number from 0 to 3600" inspect a.effect.json --time -1)
    add_refusal(effect_as_model "are for models, not effects" inspect a.effect.json --json)
    add_refusal(schema_of_file "--schema takes no file" inspect a.effect.json --schema)
    add_refusal(unknown_module "fields_1.effect.json: line [0-9]+: layers.0..modules.20..type: there is no type 'magnet'"
                inspect "${CMAKE_CURRENT_SOURCE_DIR}/stored/fields_1.effect.json")
    add_script(inspect_effect inspect_effect.py $<TARGET_FILE:inspect>)
endif()

if(UNIX)
    foreach(way subdirectory fetch package pkg_config copied gltf)
        add_script(packaging_${way} packaging.py ${way} "${CMAKE_CXX_COMPILER}")
    endforeach()
    set(folders "$<TARGET_PROPERTY:sparkbone,INTERFACE_INCLUDE_DIRECTORIES>")
    foreach(script mistakes mixed_builds)
        add_script(${script} ${script}.py "${CMAKE_CXX_COMPILER}" "-I$<JOIN:${folders},$<SEMICOLON>-I>")
    endforeach()
    add_script(fallbacks fallbacks.py "${CMAKE_CXX_COMPILER}")
    add_script(getting_started getting_started.py)
endif()
