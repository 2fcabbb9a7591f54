@echo off
"%~dp0recess.exe" autostart on
pause
