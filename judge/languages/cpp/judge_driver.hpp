// Converts arguments to the types of the submission's own signature, and its result back to JSON.
// All that is no template lies in judge_runtime.cpp, which is compiled only once.
#ifndef JUDGE_DRIVER_HPP
#define JUDGE_DRIVER_HPP
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace judge_driver {

bool next_call();
bool next_item();  // steps over "[", "{" or ","; false at the closing bracket
void expect_item();
void open(char bracket, const char* type);
void close();
bool read_bool();
__int128 read_integer(unsigned bytes, bool is_signed);
double read_float();
void read_string(std::string& text);
void read_key(std::string& key);
char read_char();

void start_clock();
void stop_clock();
void write(const char* text);
void write_integer(__int128 number);
void write_float(double number, bool is_single);
void write_string(const char* text, std::size_t size);
void separate();
void note_set();
void send_answer();
[[noreturn]] void finish();

template <class T, class = void> constexpr bool is_map = false;
template <class T> constexpr bool is_map<T, std::void_t<typename T::mapped_type>> = true;
template <class T, class = void> constexpr bool is_keyed = false;
template <class T> constexpr bool is_keyed<T, std::void_t<typename T::key_type>> = true;
template <class T, class = void> constexpr bool is_tuple = false;
template <class T> constexpr bool is_tuple<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;
template <class T> constexpr bool is_integer = std::is_integral_v<T> || std::is_same_v<T, __int128>;

template <class T> void read(T& into) {
    if constexpr (std::is_same_v<T, bool>) {
        into = read_bool();
    } else if constexpr (std::is_same_v<T, char>) {
        into = read_char();
    } else if constexpr (is_integer<T>) {
        into = static_cast<T>(read_integer(sizeof(T), T(-1) < T(0)));
    } else if constexpr (std::is_floating_point_v<T>) {
        into = read_float();
    } else if constexpr (std::is_same_v<T, std::string>) {
        read_string(into);
    } else if constexpr (is_map<T>) {
        for (open('{', "a map"); next_item();) {
            std::string key;
            read_key(key);
            judge_driver::read(into[key]);
        }
    } else if constexpr (is_tuple<T>) {
        open('[', "a tuple");
        std::apply([](auto&... items) { ((expect_item(), judge_driver::read(items)), ...); }, into);
        close();
    } else {
        static_assert(std::is_class_v<T>, "the judge cannot pass a pointer or an array: take a vector or a string");
        for (open('[', "a vector"); next_item();) {
            typename T::value_type item{};
            judge_driver::read(item);
            if constexpr (is_keyed<T>) into.insert(std::move(item));
            else into.push_back(std::move(item));
        }
    }
}

template <class T> void write_value(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        write(value ? "true" : "false");
    } else if constexpr (std::is_same_v<T, char>) {
        write_string(&value, 1);
    } else if constexpr (is_integer<T>) {
        write_integer(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        write_float(value, std::is_same_v<T, float>);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        std::string_view text = value;
        write_string(text.data(), text.size());
    } else if constexpr (is_map<T>) {
        static_assert(std::is_same_v<typename T::key_type, std::string>, "a returned map must have string keys");
        write("{");
        for (const auto& [key, item] : value) separate(), write_value(key), write(":"), write_value(item);
        write("}");
    } else if constexpr (is_tuple<T>) {
        write("[");
        std::apply([](const auto&... items) { ((separate(), write_value(items)), ...); }, value);
        write("]");
    } else {
        if constexpr (is_keyed<T>) note_set();
        write("[");
        for (const typename T::value_type& item : value) separate(), write_value(item);
        write("]");
    }
}

// The usual types are compiled once, with the runtime.
#ifndef JUDGE_INSTANCE
#define JUDGE_INSTANCE extern template
#endif
JUDGE_INSTANCE void read(std::vector<int>&);
JUDGE_INSTANCE void read(std::vector<long long>&);
JUDGE_INSTANCE void read(std::vector<std::string>&);
JUDGE_INSTANCE void read(std::vector<std::vector<int>>&);
JUDGE_INSTANCE void read(std::vector<std::vector<std::string>>&);

template <class... T> struct Types {};
struct Loose {};
struct Exact : Loose {};
template <class R, class... A> Types<A...> parameters_of(R (*)(A...), Loose);
template <class R, class C, class... A> Types<A...> parameters_of(R (C::*)(A...), Loose);
template <class R, class C, class... A> Types<A...> parameters_of(R (C::*)(A...) const, Loose);

template <class Call> void take_arguments(Types<>, Call&& call) {
    close();
    start_clock();
    if constexpr (std::is_void_v<decltype(call())>) {
        call();
        stop_clock();
        write("null");
    } else {
        auto&& result = call();
        stop_clock();
        write_value(result);
    }
}

template <class First, class... Rest, class Call> void take_arguments(Types<First, Rest...>, Call&& call) {
    std::decay_t<First> first{};
    expect_item();
    judge_driver::read(first);
    take_arguments(Types<Rest...>{}, [&](auto&&... rest) -> decltype(auto) {
        return call(static_cast<First&&>(first), static_cast<decltype(rest)>(rest)...);
    });
}

struct Run {
    template <class... A, std::size_t... Given, class Call> Run(Types<A...>, std::index_sequence<Given...>, Call call) {
        static_assert(sizeof...(A) >= sizeof...(Given), "the function takes fewer parameters than the problem gives");
        while (next_call()) {
            take_arguments(Types<std::tuple_element_t<Given, std::tuple<A...>>...>{}, call);
            send_answer();
        }
        finish();
    }
};

}  // namespace judge_driver
#endif
