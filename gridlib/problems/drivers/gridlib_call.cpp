// Read a call's arguments as JSON, and write its result. The solution is included after this text.
#include <cstdio>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace gridlib {

inline int peek() {
    int next;
    do next = std::getchar(); while (next == ',' || next == '\n' || next == '\r');
    return std::ungetc(next, stdin);
}

inline void read(std::string& text) {
    peek();
    std::getchar();
    for (int next; (next = std::getchar()) != '"' && next != EOF;) text += next == '\\' ? std::getchar() : next;
}

inline void read(char& symbol) {
    std::string text;
    read(text);
    symbol = text[0];
}

template <class Number> void read(Number& number) {
    long long value = 0;
    peek();
    if (std::scanf("%lld", &value) != 1) throw "the parameters do not have the types that the judge gives";
    number = value;
}

template <class Item> void read(std::vector<Item>& items) {
    peek();
    std::getchar();
    while (peek() != ']' && peek() != EOF) read(items.emplace_back());
    std::getchar();
}

inline std::string json(const std::string& text) {
    std::string quoted = "\"";
    for (char symbol : text) quoted += symbol == '"' || symbol == '\\' ? std::string{'\\', symbol} : std::string{symbol};
    return quoted + '"';
}
inline std::string json(char symbol) { return json(std::string{symbol}); }
inline std::string json(bool truth) { return truth ? "true" : "false"; }
template <class Number> std::string json(Number number) { return std::to_string(number); }

template <class Item> std::string json(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) text += (text.empty() ? "" : ",") + json(item);
    return "[" + text + "]";
}

template <class... Parameters, class Function> void call(std::FILE* out, Function function) {
    std::tuple<std::decay_t<Parameters>...> arguments;
    std::apply([](auto&... each) { (gridlib::read(each), ...); }, arguments);
    std::fprintf(out, "%s\n", gridlib::json(std::apply(function, arguments)).c_str());
}

template <class Result, class... Parameters> void answer(std::FILE* out, Result (*function)(Parameters...)) {
    call<Parameters...>(out, function);
}

template <class Result, class Owner, class... Parameters>
void answer(std::FILE* out, Result (Owner::*method)(Parameters...)) {
    call<Parameters...>(out, [method](auto&... each) { return (new Owner()->*method)(each...); });
}

template <class Result, class Owner, class... Parameters>
void answer(std::FILE* out, Result (Owner::*method)(Parameters...) const) {
    call<Parameters...>(out, [method](auto&... each) { return (new Owner()->*method)(each...); });
}

}  // namespace gridlib
