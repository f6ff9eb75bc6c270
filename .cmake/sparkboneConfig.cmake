# find_package(sparkbone [COMPONENTS gltf assimp]). A loader's dependency is looked for only if it is asked for.

include(CMakeFindDependencyMacro)

if(NOT TARGET glm::glm)
    find_dependency(glm CONFIG)
endif()

if(NOT TARGET sparkbone::sparkbone)
    get_filename_component(_sparkbone_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
    add_library(sparkbone::sparkbone INTERFACE IMPORTED)
    set_target_properties(sparkbone::sparkbone PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_sparkbone_include}"
                          INTERFACE_COMPILE_FEATURES cxx_std_20 INTERFACE_LINK_LIBRARIES glm::glm)
endif()

set(_sparkbone_gltf_package TinyGLTF)
set(_sparkbone_assimp_package assimp)
foreach(_sparkbone_part IN LISTS sparkbone_FIND_COMPONENTS)
    set(_sparkbone_package "${_sparkbone_${_sparkbone_part}_package}")
    set(_sparkbone_library "${_sparkbone_package}::${_sparkbone_package}")
    if(_sparkbone_package AND NOT TARGET ${_sparkbone_library})
        find_package(${_sparkbone_package} CONFIG QUIET)
    endif()
    set(sparkbone_${_sparkbone_part}_FOUND FALSE)
    if(TARGET ${_sparkbone_library})
        set(sparkbone_${_sparkbone_part}_FOUND TRUE)
        if(NOT TARGET sparkbone::${_sparkbone_part})
            add_library(sparkbone::${_sparkbone_part} INTERFACE IMPORTED)
            target_link_libraries(sparkbone::${_sparkbone_part} INTERFACE sparkbone::sparkbone ${_sparkbone_library})
        endif()
    elseif(sparkbone_FIND_REQUIRED_${_sparkbone_part})
        set(sparkbone_FOUND FALSE)
        set(sparkbone_NOT_FOUND_MESSAGE
            "component '${_sparkbone_part}' is not available: gltf needs TinyGLTF, and assimp needs Assimp")
    endif()
endforeach()
