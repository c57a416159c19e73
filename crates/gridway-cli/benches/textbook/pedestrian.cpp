// Two tables, of the routes that leave each cell rightward and downward.
#include <iostream>
#include <vector>

int main() {
    const int modulus = 20170805;
    int rows, cols;
    std::cin >> rows >> cols;
    std::vector<std::vector<int>> right(rows + 1, std::vector<int>(cols + 1)), down = right;
    right[1][0] = 1;
    for (int row = 1; row <= rows; row++) {
        for (int col = 1; col <= cols; col++) {
            int kind;
            std::cin >> kind;
            if (kind == 0) {
                int sum = (right[row][col - 1] + down[row - 1][col]) % modulus;
                right[row][col] = down[row][col] = sum;
            } else if (kind == 2) {
                right[row][col] = right[row][col - 1];
                down[row][col] = down[row - 1][col];
            }
        }
    }
    std::cout << right[rows][cols] << "\n";
}
