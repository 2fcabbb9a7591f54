@echo off
rem From now on, recess.exe keeps its data in this folder too.
if not exist "%~dp0recess-data" mkdir "%~dp0recess-data"
start "" "%~dp0recess.exe"
