# Nothing installed depends on the processor, so it all goes under include/ and share/.

include(CMakePackageConfigHelpers)

write_basic_package_version_file("${PROJECT_BINARY_DIR}/sparkboneConfigVersion.cmake"
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
configure_file("${CMAKE_CURRENT_LIST_DIR}/sparkbone.pc.in" "${PROJECT_BINARY_DIR}/sparkbone.pc" @ONLY)

install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/sparkbone" DESTINATION include)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/sparkboneConfig.cmake" "${CMAKE_CURRENT_LIST_DIR}/sparkboneParts.cmake"
              "${PROJECT_BINARY_DIR}/sparkboneConfigVersion.cmake" DESTINATION share/cmake/sparkbone)
install(FILES "${PROJECT_BINARY_DIR}/sparkbone.pc" DESTINATION share/pkgconfig)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION share/doc/sparkbone)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME "sparkbone-${PROJECT_VERSION}")
    include(CPack)
endif()
