"""Lists the wordings that hint at a restriction. Each is loose, since the examples must bear a hint out."""

_NEVER = r"(없|않|아[닙니닌])"

# A rule may answer these.
DISTINCT = (
    r"(?i)중복|서로 (다[른릅르]|달)|(모두|전부) (다[른릅르]|달)|달라|유일|고유|(같은|동일한|겹치|겹칠"
    rf"|두 번|여러 번).*{_NEVER}"
    rf"|\[\w+, ?\w+\].*\[\w+, ?\w+\].*{_NEVER}|최대 (1|한) ?개|distinct|unique|duplicate|repeated|no two"
    r"|at most one (edge|road)"
)
UNEQUAL = (
    rf"(?i)≠|!=|자기 자신|다릅니다|서로 다른 (두|값)|서로 겹치지|[와과] .*같.*{_NEVER}|self-?loop|itself"
    r"|not equal|different"
)
SORTED = (
    r"(?i)정렬|[오내][름림] ?차순|(시간|시각|날짜) ?순|순으로 주어|증가하(는 순|도록)|sorted|ascending"
    r"|descending|(in|de)creasing|chronolog"
)
COMPARED = r"(?i)보다|같거나|이[전후](입|이|에|의 시)|(less|greater|smaller|larger|earlier|later) than"
INTERVAL = (
    r"(?i)(진입|시작|입실|입장).*(진출|나간|종료|끝|퇴실|퇴장)|[좌왼].{0,3}(하단|아래|상단"
    r"|위).*[우오].{0,4}(상단|위|하단|아래)"
    r"|\bstart.*\bend|valid rectangle|intervals?\b"
)
ONCE = r"(?i)(하나|한 ?[개번곳칸]|1 ?개)(씩|만)|(딱|정확히|단) (하나|한|1)|한 번씩|(exactly|only) (one|once)"
CONNECTED = (
    r"(?i)(이동|도달|연결).{0,6}(가능|수 있|수 없)|경로가.{0,8}존재|트리|(모든|하나로|모두).*연결"
    r"|connected|reach|\btree\b"
)
ACYCLIC = r"(?i)사이클|순환|모순|acyclic|no cycle|\bDAG\b"
TOTAL = r"(?i)(총|의 )합|합[은이계]|\bsum\b"
MULTIPLE = r"(?i)배수|\d ?[가-힣]? ?단위|짝수|multiple of|divisible|\beven\b"
POWER_OF_TWO = r"(?i)2의 ?(거듭 ?)?제곱|power of (2|two)"
PERMUTATION = r"(?i)순열|섞|재배열|한 번씩|permutation|anagram|shuffl"
AS_MANY = r"(?i)개수[는가].{0,6}같|(same|equal) number of|number of .* equals .* number of"
NESTED = r"(?i)올바른 괄호|짝이 맞[는게]|\bvalid\b|balanced|well-formed|grammar"
SPACES = (
    r"(?i)공백.{0,12}(하나|한 ?[개칸]|연속|시작)|(하나|한 ?[개칸])의 공백|(one|single) space|(leading|trailing) spaces"
)
ALLOWS_SPACES_IN_A_ROW = (
    r"(?i)공백.{0,12}(연속|여러).{0,12}수도? 있|\b(may|can|could) (contain|have).{0,40}multiple spaces"
)
LEADING_ZERO = r"(?i)0['\"]?으로 시작|leading (zero|0)"
CONTAINS = r"(?i)(하나|1 ?개|한 개) 이상.*(포함|존재|있)|at least one ['\"]|exists in|is in\b|an element of"
MATRIX = r"(?i)\[i\]\[i\]|\[j\]\[i\]|연결.*\[i\]\[j\]|대칭|symmetric"
CORNER = r"(?i)(좌측|왼쪽) ?(상단|위).*위치|\[0\]\[0\]"
EXCLUDED = r"(경우|입력)[는은].*(주어지지|들어오지|없)"
REFERS = (
    r"(?i)등장|원소들?로만|(나타난|있는|속한|담긴|존재하는|포함된).*만 |만.*(포함|담겨|들어)|에 (있|존재"
    r"|포함)|중 (하나|한)|이름입니다"
)
RUN_TOTAL = r"(?i)(부분 ?(수열|배열)|구간).*(만들|존재|합)|subarray"
TRAIL = r"(?i)모두 사용|한 ?붓|모든.*방문|itinerary"
SOME = r"(?i)(최소|적어도) ?(1|한|하나)|at least one"
FIRST = r"\w\[0\](?!\[)"
APART = r"(?i)포함되지 않|겹치지|in common"
PATH = r"(?i)forms? a (line|path|chain)"
ROTATED = r"(?i)\brotated\b"
MOUNTAIN = r"(?i)\bmountain\b"
PARENTS = r"(?i)부모|\bparent|valid tree"
DISJOINT = r"(?i)겹치지|겹치는.*없|non-?overlapping|disjoint|not overlap"
REPEATS = r"(?i)appears? (exactly )?(twice|two times|three times)"
PIECES = r"(?i)(consists?|made) of .*\"[^\"]{2,}\""
DECIMALS = r"(?i)digits after the decimal|decimal places|소수점"
ANAGRAMS = r"(?i)anagram|애너그램"
ONE_LENGTH = r"(?i)길이[는가도].{0,8}(같|동일)|(같은|동일한) 길이|(same|equal) length"
TREE = r"(?i)트리|\btree\b"
BINARY = r"(?i)이진 ?트리|binary tree"
EDGES = r"(?i)간선|도로|그래프|\b(edges?|roads?|graph)\b"
ALLOWS_LOOPS = r"(?i)(자기 자신|루프|같을).{0,30}수도? 있|(may|can|might|could)\b.{0,50}(self[- ]?(loop|edge)|itself)"

# The bounds may answer these.
RANGE = (
    r"(?i)이상|이하|미만|초과|이내|최[댓솟]값|(최[대소]|부터).*\d|\d.*(사이|부터)|넘지|[≤≦≥<>]|\d ?~ ?\d|at (most"
    r"|least)|exceed|range|between"
)
MOST = (
    r"(?i)이하|미만|이내|까지|넘[지기]|초과|최대(?! ?값)|보다 ?(작|짧|적)|크지 않|[≤≦<＜~]|\d ?(자리|글자)"
    r"|at most|exceed|range|between|up to|(less|smaller|fewer|shorter) than|\bfits?\b"
)
# What is called by such a word is not negative.
AMOUNT = (
    r"(?i)비용|요금|가격|금액|돈|횟수|개수|시간|거리|무게|높이|자연수|양의 정수"
    r"|\b(costs?|prices?|capacit(y|ies)|distances?|heights?|durations?|positive|non-?negative)\b"
)
FORMAT = r"(?i)형식|형태|꼴|구분되|\bformat|\bform\b"
LETTERS = (
    r"(?i)[대소영]문자|알파벳|숫자[로와만]|이루어|이뤄|구성|이외.{0,3} 문자|letters|digits|consists? of|contains? only"
)
ONE_OF = r"(?i)중 ?(하나|한)|either|one of"

# These only stress another cue. With none that is answered, the sentence restricts in some way that is not known.
STRESS = (
    rf"{_NEVER}|항상|언제나|보장|반드시|무조건|(?<!지)만[ 이]|존재|포함(?!되어 있으)"
    r"|(?<![과와] )같|[과와] 같[^은]|동일|일치|만족|야 [합한]|홀수|소수|[^<>!]=|해당|등장|한 점|위에"
)
# No rule says that an answer exists, or what else a statement calls right.
UNKNOWABLE = (
    r"(?i)해결|(가능한|수 있는|존재하는|되는).{0,12}만 |수 있는 값|규칙|조건[에을]|잘못|올바|유효[한하]|정답|답이|방문"
    r"|\bvalid|solution|answer|grammar|always|eventually|forms a"
)
# Almost no input keeps such a promise by chance, and a solution answers one that breaks it without complaint.
WELL_FORMED = (
    r"(?i)(조건에 맞는|올바[른르]|잘못된|유효한).*(주어|표현)"
    r"|\b(is|are|be|represents?|forms?) (an? |always )*valid\b|well-formed"
)
EVERY_STEP = (
    r"(?i)(명령어?|이동|연산|쿼리)[은는이가로] (입력으로 )?(주어지지 ?않|주어지는 경우는 없)"
    r"|will (not |always )?exist in|==.*for (each|every|all) (\w+ )?nodes?\b"
)
# The references' answers mostly show whether this holds, or the types and letters do.
SOLVABLE = r"(?i)정답|답이|answer|solution|at least one|English|ASCII|JSON"
# A statement with such a word may have a map with one start.
LANDMARK = r"(?i)시작|출발|출구|도착|목표|처음|하나|한 개|\bstart|(exactly|only) one"
