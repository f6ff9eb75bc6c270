sparkbone_need_doctest()
find_package(Threads REQUIRED)

add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest example_models Threads::Threads)

function(add_doctest name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE test_main ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND ${name})
endfunction()

# These need only GLM, and are the ones that matrix.py runs on every platform.
file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp particles/*.cpp animation/*.cpp rigged/*.cpp)
add_doctest(core_tests SOURCES ${core_sources} property_test.cpp threads_test.cpp)
add_doctest(allocation_tests SOURCES allocation_test.cpp)
