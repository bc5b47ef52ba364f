@echo off
rem Starts Troupe on Windows. The Unix launcher beside this one explains the choices.
setlocal DisableDelayedExpansion
for %%I in ("%~dp0..\lib") do set "TROUPE_LIB=%%~fI"

set "TROUPE_JAVA=%TROUPE_LIB%\runtime\bin\java.exe"
if not exist "%TROUPE_JAVA%" set "TROUPE_JAVA=%JAVA_HOME%\bin\java.exe"
if not exist "%TROUPE_JAVA%" (
  echo Error: Troupe's Java runtime is missing; unpack the archive again, or set JAVA_HOME to a JDK 25 1>&2
  exit /b 2
)

set "TROUPE_PART=client"
set "TROUPE_JAR=troupe-client.jar"
if defined CI if not "%CI%"=="0" if /i not "%CI%"=="false" set "TROUPE_PART=engine"
rem An argument keeps its own quotes here, so that no text in it is read as a command.
:scan
if [%1]==[--no-daemon] set "TROUPE_PART=engine"
shift /1
if not [%1]==[] goto scan
if "%TROUPE_PART%"=="engine" set "TROUPE_JAR=troupe.jar"

"%TROUPE_JAVA%" "@%TROUPE_LIB%\jvm.args" "@%TROUPE_LIB%\%TROUPE_PART%.args" "-XX:AOTCache=%TROUPE_LIB%\%TROUPE_PART%.aot" "-Dtroupe.lib=%TROUPE_LIB%" "-Dtroupe.native=%TROUPE_LIB%" -cp "%TROUPE_LIB%\%TROUPE_JAR%" dev.troupe.launch.Troupe %*
exit /b %ERRORLEVEL%
