# Built by scripts/tools/install, which passes LUAU, the folder of Luau's sources.
cmake_minimum_required(VERSION 3.16)
project(luau-check CXX)

option(LUAU_BUILD_CLI "" OFF)
option(LUAU_BUILD_TESTS "" OFF)
add_subdirectory("${LUAU}" luau EXCLUDE_FROM_ALL)

add_executable(luau-check main.cpp)
target_link_libraries(luau-check PRIVATE Luau.Analysis)
target_compile_options(luau-check PRIVATE -Wall -Werror)
