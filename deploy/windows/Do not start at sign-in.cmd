@echo off
"%~dp0recess.exe" autostart off
pause
