/* Does as Rokit does: runs the command line argv[1] in a job, all of which is killed when this process ends.
   A %lu in the line stands for this process's id. */
#include <stdio.h>
#include <windows.h>

int main(int argc, char **argv) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
  HANDLE job = CreateJobObjectA(NULL, NULL);
  STARTUPINFOA startup = {.cb = sizeof startup};
  PROCESS_INFORMATION tool;
  char line[1024];
  if (argc != 2 || snprintf(line, sizeof line, argv[1], GetCurrentProcessId()) < 0 ||
      !SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) ||
      !CreateProcessA(NULL, line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &startup, &tool) ||
      !AssignProcessToJobObject(job, tool.hProcess)) {
    return 1;
  }
  ResumeThread(tool.hThread);
  return WaitForSingleObject(tool.hProcess, INFINITE);
}
