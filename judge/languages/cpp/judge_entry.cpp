// Compiled in place of a function submission. The JUDGE_ macros come from the command line.
#include "judge_driver.hpp"
#ifdef JUDGE_METHOD
#include <memory>
#endif
#ifdef JUDGE_USING_STD
using namespace std;
#endif

#include JUDGE_SOURCE

namespace judge_driver {
// Among overloads, the one with the problem's number of parameters is preferred.
template <class JudgeResult JUDGE_TYPE_PARAMETERS>
Types<JUDGE_TYPES> parameters_of(JudgeResult (*)(JUDGE_TYPES), Exact);
}  // namespace judge_driver

// The last initialiser in the file: it runs after the submission's own, and exits before any main.
static const judge_driver::Run judge_run_(
    decltype(judge_driver::parameters_of(JUDGE_ADDRESS, judge_driver::Exact{})){},
    std::make_index_sequence<JUDGE_ARITY>{}, [](auto&&... judge_arguments) -> decltype(auto) {
        return JUDGE_CALL(static_cast<decltype(judge_arguments)>(judge_arguments)...);
    });
