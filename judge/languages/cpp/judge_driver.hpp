// Converts arguments to the types of the submission's own signature, and its result back to JSON.
//
// This follows the submission's source, and includes nothing: any header would bring names that could clash with its
// own. So containers are known by their members. All that is no template lies in judge_runtime.cpp.
namespace judge_driver {

struct Text {
    const char* data;
    decltype(sizeof 0) size;
};

bool next_call();
bool next_item();  // steps over "[", "{" or ","; false at the closing bracket
void expect_item();
void open(char bracket, const char* type);
void close();
void skip_colon();
bool read_bool();
__int128 read_integer(unsigned bytes, bool is_signed);
double read_float();
Text read_text();  // It lasts until the next one is read.
char read_char();

void start_clock();
void stop_clock();
void write(const char* json);
void write_integer(__int128 number);
void write_float(double number, bool is_single);
void write_text(Text text);
void write_c_string(const char* text);
void separate();
void note_set();
void send_answer();
[[noreturn]] void finish();

template <class... T> struct Types {};
template <class T> struct Bare { using type = T; };
template <class T> struct Bare<T&> : Bare<T> {};
template <class T> struct Bare<T&&> : Bare<T> {};
template <class T> struct Bare<const T> : Bare<T> {};
template <class...> struct IfValid { using type = void; };

template <class T, class Other> constexpr bool is_same = false;
template <class T> constexpr bool is_same<T, T> = true;
template <class T> constexpr bool is_float = is_same<T, float> || is_same<T, double> || is_same<T, long double>;
template <class T> constexpr bool is_c_string = is_same<T, const char*> || is_same<T, char*>;

#define JUDGE_TRAIT(name, condition)                                 \
    template <class T, class = void> constexpr bool name = false; \
    template <class T> constexpr bool name<T, typename IfValid<condition>::type> = true;
JUDGE_TRAIT(has_remainder, decltype(T(1) % 2))
JUDGE_TRAIT(is_text, typename T::traits_type)
JUDGE_TRAIT(is_map, typename T::mapped_type)
JUDGE_TRAIT(is_keyed, typename T::key_type)
JUDGE_TRAIT(is_container, typename T::value_type)
JUDGE_TRAIT(is_array, decltype(&T::fill))
template <class T> constexpr bool is_integer = !__is_class(T) && has_remainder<T>;

// Of a pair or a tuple. Naming `get` here lets the library's own be found by its argument.
template <class T> constexpr unsigned member_count = 0;
template <template <class...> class Tuple, class... T> constexpr unsigned member_count<Tuple<T...>> = sizeof...(T);
template <unsigned> void get();

template <unsigned index = 0, class Tuple, class Visit> void each_member(Tuple& tuple, Visit visit) {
    if constexpr (index < member_count<typename Bare<Tuple>::type>) {
        visit(get<index>(tuple));
        judge_driver::each_member<index + 1>(tuple, visit);
    }
}

template <class T> void read(T& into) {
    if constexpr (is_same<T, bool>) {
        into = read_bool();
    } else if constexpr (is_same<T, char>) {
        into = read_char();
    } else if constexpr (is_float<T>) {
        into = read_float();
    } else if constexpr (is_integer<T>) {
        into = static_cast<T>(read_integer(sizeof(T), T(-1) < T(0)));
    } else if constexpr (is_text<T>) {
        Text text = read_text();
        into.assign(text.data, text.size);
    } else if constexpr (is_map<T>) {
        for (open('{', "a map"); next_item();) {
            typename T::key_type key;
            judge_driver::read(key);
            skip_colon();
            judge_driver::read(into[key]);
        }
    } else if constexpr (is_array<T>) {
        open('[', "an array");
        for (auto& item : into) expect_item(), judge_driver::read(item);
        close();
    } else if constexpr (is_container<T>) {
        for (open('[', "a vector"); next_item();) {
            typename T::value_type item{};
            judge_driver::read(item);
            if constexpr (is_keyed<T>) into.insert(static_cast<typename T::value_type&&>(item));
            else into.push_back(static_cast<typename T::value_type&&>(item));
        }
    } else {
        static_assert(member_count<T> > 0, "the judge cannot pass this type: take a number, a string or a container");
        open('[', "a tuple");
        judge_driver::each_member(into, [](auto& item) { expect_item(), judge_driver::read(item); });
        close();
    }
}

template <class T> void write_value(const T& value) {
    if constexpr (is_same<T, bool>) {
        write(value ? "true" : "false");
    } else if constexpr (is_same<T, char>) {
        write_text({&value, 1});
    } else if constexpr (is_float<T>) {
        write_float(value, is_same<T, float>);
    } else if constexpr (is_integer<T>) {
        write_integer(value);
    } else if constexpr (is_c_string<T>) {
        write_c_string(value);
    } else if constexpr (is_text<T>) {
        write_text({value.data(), value.size()});
    } else if constexpr (is_map<T>) {
        static_assert(is_text<typename T::key_type>, "a returned map must have string keys");
        write("{");
        for (const auto& entry : value) {
            separate(), judge_driver::write_value(entry.first);
            write(":"), judge_driver::write_value(entry.second);
        }
        write("}");
    } else if constexpr (is_container<T>) {
        if constexpr (is_keyed<T>) note_set();
        write("[");
        for (const typename T::value_type& item : value) separate(), judge_driver::write_value(item);
        write("]");
    } else {
        static_assert(member_count<T> > 0, "the judge cannot read this type: return a number, a string or a container");
        write("[");
        judge_driver::each_member(value, [](const auto& item) { separate(), judge_driver::write_value(item); });
        write("]");
    }
}

struct Loose {};
struct Exact : Loose {};
template <class R, class... A> Types<A...> parameters_of(R (*)(A...), Loose);
template <class R, class C, class... A> Types<A...> parameters_of(R (C::*)(A...), Loose);
template <class R, class C, class... A> Types<A...> parameters_of(R (C::*)(A...) const, Loose);

// An instance for one call. It may be too large for the stack.
template <class T> struct Owned {
    T* instance = new T();
    ~Owned() { delete instance; }
};

template <class Call> void time_and_write(Call&& call) {
    close();
    start_clock();
    if constexpr (is_same<decltype(call()), void>) {
        call();
        stop_clock();
        write("null");
    } else {
        auto&& result = call();
        stop_clock();
        judge_driver::write_value(result);
    }
}

template <unsigned count, class Call> void take_arguments(Types<>, Call&& call) {
    static_assert(count == 0, "the function takes fewer parameters than the problem gives");
    judge_driver::time_and_write(call);
}

template <unsigned count, class First, class... Rest, class Call>
void take_arguments(Types<First, Rest...>, Call&& call) {
    if constexpr (count == 0) {
        judge_driver::time_and_write(call);  // The other parameters have defaults.
    } else {
        typename Bare<First>::type first{};
        expect_item();
        judge_driver::read(first);
        judge_driver::take_arguments<count - 1>(Types<Rest...>{}, [&](auto&&... rest) -> decltype(auto) {
            return call(static_cast<First&&>(first), static_cast<decltype(rest)>(rest)...);
        });
    }
}

template <unsigned count, class Parameters, class Call> bool serve(Parameters parameters, Call call) {
    while (next_call()) {
        judge_driver::take_arguments<count>(parameters, call);
        send_answer();
    }
    finish();
}

}  // namespace judge_driver
