# A consumer of the installed package.
cmake_minimum_required(VERSION 3.24)
project(consumer C CXX)
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-g -Wall -Wextra -pedantic -Werror -Wno-unused-parameter)

find_package(stelp 0.1 REQUIRED)
find_package(Threads REQUIRED)

foreach(program interface cases growth)
    add_executable(${program} ${program}.c)
    target_link_libraries(${program} stelp::stelp jansson Threads::Threads)
endforeach()

add_executable(from_cpp from_cpp.cpp)
target_link_libraries(from_cpp stelp::static)
