# Writes OUTPUT, which defines the stamp of a snapshot's cache: a hash of every file below SOURCES.
# Any change to the library thus has old caches rebuilt, and nobody has to judge whether it must.
file(GLOB_RECURSE files RELATIVE ${SOURCES} ${SOURCES}/*.c ${SOURCES}/*.h)
foreach(file ${files})
  file(SHA256 ${SOURCES}/${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 stamp "${hashes}")
string(SUBSTRING ${stamp} 0 16 stamp)
file(WRITE ${OUTPUT} "#include \"index/block.h\"\n\nconst uint64_t tix_stamp = 0x${stamp};\n")
