sparkbone_need_glfw()
sparkbone_need_glad()
sparkbone_need_stb()
find_package(OpenGL COMPONENTS EGL)

add_library(example_models STATIC support/figure_armour.cpp support/figure_body.cpp support/figure_clips.cpp
            support/figure_moves.cpp support/files.cpp support/load.cpp support/models.cpp)
target_include_directories(example_models PUBLIC .)
target_link_libraries(example_models PUBLIC sparkbone::sparkbone sparkbone_warnings PRIVATE sparkbone::gltf sparkbone::assimp)
# The examples open whatever there is a decoder for.
foreach(part draco meshopt fbx)
    if(TARGET sparkbone::${part})
        target_link_libraries(example_models PRIVATE sparkbone::${part})
    endif()
endforeach()
if(TARGET sparkbone::fbx)
    set_source_files_properties(support/load.cpp PROPERTIES COMPILE_DEFINITIONS EXAMPLES_HAVE_UFBX)
endif()

add_library(example_matching STATIC support/steering_script.cpp support/takes.cpp)
target_link_libraries(example_matching PUBLIC example_models)

add_library(example_pictures STATIC support/painting.cpp support/texture_recipes.cpp)
target_link_libraries(example_pictures PUBLIC sparkbone::sparkbone sparkbone_warnings)

add_library(example_graphics STATIC support/app.cpp support/context.cpp support/material_view.cpp support/model_view.cpp
            support/stage.cpp support/textures.cpp)
target_link_libraries(example_graphics PUBLIC example_models example_pictures sparkbone_glad PRIVATE glfw sparkbone_stb)
if(TARGET OpenGL::EGL)
    target_link_libraries(example_graphics PRIVATE OpenGL::EGL)
    set_source_files_properties(support/context.cpp PROPERTIES COMPILE_DEFINITIONS EXAMPLES_HAVE_EGL)
endif()

add_library(example_effects STATIC support/effect_scene.cpp support/effect_scene_film.cpp support/effect_scene_ground.cpp
            support/effect_scene_meshes.cpp support/effect_scene_png.cpp)
target_link_libraries(example_effects PUBLIC example_graphics PRIVATE sparkbone_stb)

# The unit tests use the libraries above, but not the programs or CLI11.
if(NOT SPARKBONE_BUILD_EXAMPLES)
    return()
endif()

sparkbone_need_cli11()
add_library(example_flags STATIC support/flags.cpp)
target_compile_features(example_flags PUBLIC cxx_std_20)
target_link_libraries(example_flags PRIVATE CLI11::CLI11 sparkbone_warnings)
if(NOT MSVC)
    # It runs once, so optimising it would only slow the build.
    target_compile_options(example_flags PRIVATE -O0)
endif()

sparkbone_need_imgui()
add_library(example_ui STATIC support/ui.cpp)
target_link_libraries(example_ui PUBLIC example_graphics sparkbone_imgui)

function(add_example name library)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE ${library} example_flags)
endfunction()

add_example(inspect example_models)
target_sources(inspect PRIVATE support/inspect_effect.cpp support/inspect_graph.cpp)
if(NOT MSVC)
    # It plays one effect, so more would only slow the build.
    set_source_files_properties(support/inspect_effect.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    set_source_files_properties(support/inspect_graph.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
endif()
add_example(cook example_models)
target_sources(cook PRIVATE support/clip_merging.cpp)
add_example(fountain example_graphics)
add_example(galaxy example_graphics)
add_example(walker example_graphics)
add_example(playground example_ui)
target_compile_definitions(playground PRIVATE "HERO_GRAPH=\"${CMAKE_CURRENT_SOURCE_DIR}/graphs/hero.graph.json\"")
add_example(matching example_graphics)
target_link_libraries(matching PRIVATE example_matching)
add_example(crowd example_graphics)
add_example(gallery example_effects)
target_compile_definitions(gallery PRIVATE "GALLERY_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}/effects\"")
add_example(effects example_ui)
add_example(viewer example_ui)

find_package(SDL2 2.0.18 CONFIG QUIET)
if(TARGET SDL2::SDL2)
    add_example(sdl_scene example_pictures)
    target_link_libraries(sdl_scene PRIVATE SDL2::SDL2 sparkbone_stb)
    target_compile_definitions(sdl_scene PRIVATE SDL_MAIN_HANDLED "GALLERY_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}/effects\"")
    # Its scene is small, so more would only slow the build.
    target_compile_options(sdl_scene PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
endif()

# web/CMakeLists.txt builds the page. The target is here so that clang-tidy sees its sources.
file(GLOB web_sources CONFIGURE_DEPENDS web/*.cpp)
add_library(web_elsewhere OBJECT EXCLUDE_FROM_ALL ${web_sources})
target_link_libraries(web_elsewhere PRIVATE example_effects sparkbone::gltf)

# Only the editor's simulation needs optimising. Its other files are small, and share their headers in one build.
file(GLOB editor_parts CONFIGURE_DEPENDS editor/*.cpp)
list(FILTER editor_parts EXCLUDE REGEX "/preview\\.cpp$")
add_library(editor_parts OBJECT ${editor_parts})
target_link_libraries(editor_parts PUBLIC example_ui example_effects)
set_target_properties(editor_parts PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(editor_parts PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/bigobj,-O0>)
add_example(editor editor_parts)
target_sources(editor PRIVATE editor/preview.cpp)

# `cmake --install BUILD --component tools`. The headers' package stays the same on every processor.
if(SPARKBONE_INSTALL)
    foreach(tool cook inspect editor)
        install(PROGRAMS $<TARGET_FILE:${tool}> TYPE BIN RENAME sparkbone-${tool}${CMAKE_EXECUTABLE_SUFFIX} COMPONENT tools
                EXCLUDE_FROM_ALL)
    endforeach()
endif()

find_package(TBB CONFIG QUIET)
if(TARGET TBB::tbb)
    target_link_libraries(crowd PRIVATE TBB::tbb)
    target_compile_definitions(crowd PRIVATE EXAMPLES_HAVE_TBB)
endif()
