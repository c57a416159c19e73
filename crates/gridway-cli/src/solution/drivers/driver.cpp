// Calls a C++ `solution`. As much as can comes before the user's code, out of reach of its macros,
// and includes little, as each header's names may clash with the user's.
#include <cstdio>
#include <type_traits>
#include <vector>

namespace gridway_driver {

template <class Cell>
using Board = std::vector<std::vector<Cell>>;

template <class Cell>
std::vector<Board<Cell>> read_boards() {
    std::FILE* input = std::fopen("gridway-input", "r");
    std::vector<Board<Cell>> boards;
    int rows = 0, cols = 0;
    while (std::fscanf(input, "%d %d", &rows, &cols) == 2) {
        boards.emplace_back(rows, std::vector<Cell>(cols));
        for (auto& row : boards.back()) {
            for (auto& cell : row) {
                int number = 0;
                std::fscanf(input, "%d", &number);
                cell = number;
            }
        }
    }
    std::fclose(input);
    return boards;
}

template <class Answer>
void write_answer(Answer answer) {
    std::FILE* output = std::fopen("gridway-answer", "w");
    if constexpr (std::is_floating_point_v<Answer>) {
        std::fprintf(output, "%f", static_cast<double>(answer));
    } else if constexpr (std::is_unsigned_v<Answer>) {
        std::fprintf(output, "%llu", static_cast<unsigned long long>(answer));
    } else {
        std::fprintf(output, "%lld", static_cast<long long>(answer));
    }
    std::fclose(output);
}

#ifdef GRIDWAY_PEDESTRIAN
#define GRIDWAY_PARAMETERS "int m, int n, vector<vector<int>> city_map"

template <class Solution, class Cell>
constexpr bool takes = std::is_invocable_v<Solution, int&, int&, Board<Cell>&>;

template <class Solution, class Cell>
auto call(Solution solution, Board<Cell> board) {
    int rows = board.size(), cols = board[0].size();
    return solution(rows, cols, board);
}
#else
#define GRIDWAY_PARAMETERS "vector<vector<int>> board"

template <class Solution, class Cell>
constexpr bool takes = std::is_invocable_v<Solution, Board<Cell>&>;

template <class Solution, class Cell>
auto call(Solution solution, Board<Cell> board) {
    return solution(board);
}
#endif

template <class Cell, class Solution>
void run_with(Solution solution) {
    using Answer = decltype(call(solution, Board<Cell>()));
    static_assert(std::is_arithmetic_v<Answer>, "`solution` must return an integer");
    if constexpr (std::is_arithmetic_v<Answer>) {
        for (auto& board : read_boards<Cell>()) {
            write_answer(call(solution, board));
        }
    }
}

template <class Solution>
void run(Solution solution) {
    // `#define int long long` is a common habit.
    if constexpr (takes<Solution, long long>) {
        run_with<long long>(solution);
    } else if constexpr (takes<Solution, int>) {
        run_with<int>(solution);
    } else {
        static_assert(takes<Solution, int>, "`solution` must take (" GRIDWAY_PARAMETERS ")");
    }
}

using Status = int;

}  // namespace gridway_driver

#define main gridway_own_main
#include "gridway_source.cpp"
#undef main

gridway_driver::Status main() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    // Nobody reads debug prints, so they need not take time.
    std::cout.setstate(std::ios::failbit);
    std::cerr.setstate(std::ios::failbit);
#endif
    gridway_driver::run([](auto&... gridway_arguments) -> decltype(solution(gridway_arguments...)) {
        return solution(gridway_arguments...);
    });
}
