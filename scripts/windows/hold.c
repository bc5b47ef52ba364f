/* Keeps the file argv[1] open as an editor or a virus scanner does, so that nobody can replace it.
   It lets go a moment after a writer's draft has appeared in the current folder. */
#include <windows.h>

int main(int argc, char **argv) {
  WIN32_FIND_DATAA draft;
  if (argc != 2 || CreateFileA(argv[1], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE) {
    return 1;
  }
  CreateDirectoryA("held", NULL);
  while (FindFirstFileA(".troupe-*.tmp", &draft) == INVALID_HANDLE_VALUE) {
    Sleep(5);
  }
  Sleep(300);
  return 0;
}
