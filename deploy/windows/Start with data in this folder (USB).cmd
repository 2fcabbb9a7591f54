@echo off
rem From now on, recess.exe keeps its data in this folder too.
if exist "%~dp0recess-data" goto start
tasklist | find /i "recess.exe" >nul
if not errorlevel 1 (
  echo Recess is running with its data elsewhere. Close it first, and try again.
  pause
  exit /b 1
)
mkdir "%~dp0recess-data"
:start
start "" "%~dp0recess.exe"
