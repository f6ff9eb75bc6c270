# The opt-in targets, and the library behind each. Both the build and the installed package read this.

set(sparkbone_parts gltf assimp draco meshopt fbx)

# Sets `result` to the target of the library that a part needs: one that the project has, else an installed one, else none.
function(sparkbone_find_library part result)
    # Debian's names and the libraries' own differ, as do those of an install and of a subdirectory.
    set(gltf_packages TinyGLTF tinygltf)
    set(gltf_targets TinyGLTF::TinyGLTF tinygltf::tinygltf tinygltf)
    set(assimp_packages assimp)
    set(assimp_targets assimp::assimp)
    set(draco_packages draco)
    set(draco_targets draco::draco)
    set(meshopt_packages meshoptimizer)
    set(meshopt_targets meshoptimizer::meshoptimizer meshoptimizer)
    set(fbx_packages ufbx)
    set(fbx_targets ufbx::ufbx ufbx)

    foreach(package "" ${${part}_packages})
        if(package)
            find_package(${package} CONFIG QUIET HINTS ${SPARKBONE_UFBX_ROOT})
        endif()
        foreach(target IN LISTS ${part}_targets)
            if(TARGET ${target})
                set(${result} ${target} PARENT_SCOPE)
                return()
            endif()
        endforeach()
    endforeach()

    set(${result} "" PARENT_SCOPE)
    if(part STREQUAL "fbx")
        # ufbx ships no package file.
        find_path(sparkbone_ufbx_headers ufbx.h HINTS ${SPARKBONE_UFBX_ROOT} PATH_SUFFIXES include include/ufbx NO_CACHE)
        find_library(sparkbone_ufbx_library ufbx HINTS ${SPARKBONE_UFBX_ROOT} PATH_SUFFIXES lib NO_CACHE)
        if(sparkbone_ufbx_headers AND sparkbone_ufbx_library)
            add_library(ufbx::ufbx UNKNOWN IMPORTED)
            set_target_properties(ufbx::ufbx PROPERTIES IMPORTED_LOCATION "${sparkbone_ufbx_library}"
                                  INTERFACE_INCLUDE_DIRECTORIES "${sparkbone_ufbx_headers}")
            set(${result} ufbx::ufbx PARENT_SCOPE)
        endif()
    endif()
endfunction()

set(sparkbone_gltf_needs "tinygltf (libtinygltf-dev)")
set(sparkbone_assimp_needs "Assimp (libassimp-dev)")
set(sparkbone_draco_needs "Draco (libdraco-dev)")
set(sparkbone_meshopt_needs "meshoptimizer (libmeshoptimizer-dev)")
set(sparkbone_fbx_needs "a target named ufbx, or SPARKBONE_UFBX_ROOT set to a folder with include/ufbx.h and ufbx's library in lib/")

function(sparkbone_link_part target part library)
    target_link_libraries(${target} INTERFACE sparkbone::sparkbone ${library})
    if(part MATCHES "^(draco|meshopt)$")
        string(TOUPPER ${part} name)
        target_compile_definitions(${target} INTERFACE SPARKBONE_${name})
        target_link_libraries(${target} INTERFACE sparkbone::gltf)
    endif()
endfunction()
