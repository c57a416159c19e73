// A depth-first walk that remembers each cell's fate.
#include <iostream>

enum Fate : char { Unknown, Trapped, Escapes };
int rows, cols;
char maze[500][500];
Fate fates[500][500];

Fate walk(int row, int col) {
    if (row < 0 || row >= rows || col < 0 || col >= cols) return Escapes;
    if (fates[row][col] != Unknown) return fates[row][col];
    fates[row][col] = Trapped;
    char way = maze[row][col];
    int down = (way == 'D') - (way == 'U');
    int right = (way == 'R') - (way == 'L');
    return fates[row][col] = walk(row + down, col + right);
}

int main() {
    std::cin >> rows >> cols;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) std::cin >> maze[row][col];
    int escaping = 0;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) escaping += walk(row, col) == Escapes;
    std::cout << escaping << "\n";
}
