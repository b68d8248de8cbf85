// Precompiled once, for submissions that name their headers. It loads far sooner than the whole library.
#include <algorithm>
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "judge_driver.hpp"
