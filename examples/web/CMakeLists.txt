# The web page, for `emcmake cmake`. It ends up in the folder SITE, as static files that need no server.
cmake_minimum_required(VERSION 3.21)
project(sparkbone_web CXX)
set(SITE "${PROJECT_BINARY_DIR}/site" CACHE PATH "Where the page is written")

# A cross compiler must not see the rest of the system's headers.
set(borrowed "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${borrowed}")
foreach(name glm nlohmann tiny_gltf.h stb_image.h stb_image_write.h)
    unset(found)
    find_file(found ${name} PATHS /usr/include /usr/local/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
    file(CREATE_LINK "${found}" "${borrowed}/${name}" SYMBOLIC)
endforeach()

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../support/effect_scene*.cpp ../support/figure_*.cpp)
foreach(name app files material_view model_view models painting stage texture_recipes textures)
    list(APPEND sources ../support/${name}.cpp)
endforeach()
file(WRITE "${PROJECT_BINARY_DIR}/decoders.txt" "#define TINYGLTF_IMPLEMENTATION\n#define STB_IMAGE_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
configure_file("${PROJECT_BINARY_DIR}/decoders.txt" decoders.cpp COPYONLY)

add_executable(sparkbone ${sources} "${PROJECT_BINARY_DIR}/decoders.cpp")
target_compile_features(sparkbone PRIVATE cxx_std_20)
target_compile_definitions(sparkbone PRIVATE NDEBUG TINYGLTF_NO_STB_IMAGE_WRITE)
target_include_directories(sparkbone PRIVATE "${examples}" "${examples}/../include")
target_include_directories(sparkbone SYSTEM PRIVATE "${borrowed}")
target_compile_options(sparkbone PRIVATE -Os -msimd128 -fwasm-exceptions)
target_link_options(sparkbone PRIVATE -Os -msimd128 -fwasm-exceptions --no-entry -sMODULARIZE -sEXPORT_NAME=loadSparkbone
                    -sSINGLE_FILE -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sEXPORTED_RUNTIME_METHODS=ccall,FS,GL --js-library=${PROJECT_SOURCE_DIR}/bridge.js
                    "SHELL:--embed-file ${examples}/effects@effects" "SHELL:--embed-file ${examples}/graphs@graphs")
file(GLOB embedded CONFIGURE_DEPENDS bridge.js ../effects/* ../graphs/*)
set_target_properties(sparkbone PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SITE}" LINK_DEPENDS "${embedded}")
foreach(name index.html page.css page.js steering.js)
    configure_file(${name} "${SITE}/${name}" COPYONLY)
endforeach()
