# The estimates for the basic cases stay as recorded, and near the card's times. After a change to the model, run
# accuracy.py, and if it is no worse, copy this test's estimates.csv over the recording.
include("${CMAKE_CURRENT_LIST_DIR}/../support.cmake")

set(cases "${CMAKE_CURRENT_LIST_DIR}/cases")
compile("${cases}/kernels.cu")
run()
file(WRITE "${WORK}/estimates.csv" "${output}")
if(NOT status EQUAL 0)
  message(FATAL_ERROR "${errors}")
endif()

# The cases of a file whose estimates are now below `least` or above `most` percent of the file's times.
function(cases_outside file least most variable)
  file(STRINGS "${file}" rows REGEX ",[0-9.]+$")
  set(outside "")
  foreach(row IN LISTS rows)
    string(REGEX MATCH "^(.*),([0-9]+)\\.?([0-9]*)$" ignored "${row}")
    string(SUBSTRING "${CMAKE_MATCH_3}00" 0 2 hundredths)
    set(recorded "${CMAKE_MATCH_2}${hundredths}")
    string(REGEX MATCH "\n${CMAKE_MATCH_1},([0-9]+)\\.([0-9][0-9])\n" ignored "\n${output}")
    math(EXPR percent "100 * 0${CMAKE_MATCH_1}${CMAKE_MATCH_2} / ${recorded}")
    if(percent LESS least OR percent GREATER most)
      list(APPEND outside "${row} (now ${percent}%)")
    endif()
  endforeach()
  set(${variable} "${outside}" PARENT_SCOPE)
endfunction()

function(allow count file least most)
  cases_outside("${file}" ${least} ${most} outside)
  list(LENGTH outside found)
  if(found GREATER count)
    list(JOIN outside "\n" outside)
    message(SEND_ERROR "${found} estimates are not within ${least}% to ${most}% of ${file}:\n${outside}")
  endif()
endfunction()

# Versions of clang make slightly different code, which moves an estimate a little. With clang 18 one moves 6%.
allow(1 "${CMAKE_CURRENT_LIST_DIR}/kernels.estimates.csv" 95 104)
allow(0 "${CMAKE_CURRENT_LIST_DIR}/kernels.estimates.csv" 93 107)
allow(21 "${cases}/kernels.h200.csv" 87 114)  # The median factor of the 44 is 1.15 at most,
allow(2 "${cases}/kernels.h200.csv" 50 199)   # and 95% are within a factor of 2.
