@echo off
rem With no file, it lists the daily backups.
"%~dp0recess.exe" restore %1
pause
