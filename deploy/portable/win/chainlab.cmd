@echo off
if not exist "%~dp0python\pythonw.exe" (
  echo Unzip the whole folder first: right-click the zip file and choose Extract All.
  pause
) else if "%~1"=="" (
  start "" "%~dp0python\pythonw.exe" -I -m dashboard
) else (
  "%~dp0python\python.exe" -I -m dashboard %*
)
