# Writes licences.txt: the notices of all that is compiled into the web player and the kits.

set(text "")
function(add_notice name file)
  if(NOT EXISTS ${file})
    message(FATAL_ERROR "The web player must carry the licence of ${name}, but there is no ${file}")
  endif()
  file(READ ${file} notice)
  set(text "${text}==== ${name}\n\n${notice}\n" PARENT_SCOPE)
endfunction()

add_notice(Kithost ${root}/LICENSE)
add_notice(Emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
add_notice(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
add_notice("libc++, libc++abi, libunwind and compiler-rt"
  ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)

# Debian's own notices. Boost's licence asks for none in compiled code.
add_notice(fast_float /usr/share/doc/libfast-float-dev/copyright)
add_notice(fmt /usr/share/doc/libfmt-dev/copyright)
add_notice(nlohmann/json /usr/share/doc/nlohmann-json3-dev/copyright)
add_notice("The Unicode Character Database" /usr/share/doc/unicode-data/copyright)
add_notice(utfcpp /usr/share/doc/libutfcpp-dev/copyright)
add_notice(xxHash /usr/share/doc/libxxhash-dev/copyright)
file(WRITE ${out}/licences.txt "${text}")
