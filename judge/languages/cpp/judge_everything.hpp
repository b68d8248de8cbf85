// Precompiled once, for submissions that include the whole library, or nothing.
#include <bits/stdc++.h>

#include "judge_driver.hpp"
