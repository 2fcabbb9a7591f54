@echo off
"%~dp0recess.exe" backup "%~dp0."
pause
