; The Windows installer. scripts/build-windows defines VERSION, WORK and KILOBYTES.
Target amd64-unicode
SetCompressor zlib
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "FCM Workbench"
!define RUNTIME "$INSTDIR\fcm-runtime"
!define WINDOW '"${RUNTIME}\pythonw.exe" -I -m fcm_gui'
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\FCMWorkbench"
!define PROJECT "FCMWorkbench.Project"

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${WORK}/installer.exe"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!define MUI_ICON "../resources/icon.ico"
!define MUI_UNICON "../resources/icon.ico"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION OpenWindow
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses between them.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
LangString TooOld ${LANG_ENGLISH} "${NAME} needs Windows 10 (version 1809) or later."
LangString TooOld ${LANG_SIMPCHINESE} "${NAME} 需要 Windows 10（1809 版）或更高版本。"
LangString InUse ${LANG_ENGLISH} "${NAME} is running, or its folder is read-only. Save your work, close it and try again."
LangString InUse ${LANG_SIMPCHINESE} "${NAME} 正在运行，或其文件夹为只读。请保存工作并关闭程序，然后重试。"
LangString ReadOnly ${LANG_ENGLISH} "Nothing can be written to $INSTDIR. Choose a folder of your own."
LangString ReadOnly ${LANG_SIMPCHINESE} "无法写入 $INSTDIR。请选择您自己的文件夹。"
LangString Incomplete ${LANG_ENGLISH} "Some files could not be written. Free some disk space, or choose a folder with a shorter path, and install again."
LangString Incomplete ${LANG_SIMPCHINESE} "部分文件无法写入。请释放磁盘空间，或选择路径较短的文件夹，然后重新安装。"
LangString Unpacking ${LANG_ENGLISH} "Unpacking the libraries. This can take a few minutes."
LangString Unpacking ${LANG_SIMPCHINESE} "正在解压程序库，可能需要几分钟。"
LangString ProjectKind ${LANG_ENGLISH} "${NAME} project"
LangString ProjectKind ${LANG_SIMPCHINESE} "${NAME} 项目"

; Sets the error flag if the file is there and cannot be written.
!macro TryWriting FILE
    ${If} ${FileExists} "${FILE}"
        FileOpen $1 "${FILE}" a
        FileClose $1
    ${EndIf}
!macroend

; Windows lets nobody write to a program that runs. Silently, this ends with status 2.
!macro WaitUntilClosed FOLDER
    ${Do}
        ClearErrors
        !insertmacro TryWriting "${FOLDER}\fcm-runtime\pythonw.exe"  ; the window
        !insertmacro TryWriting "${FOLDER}\fcm-runtime\python.exe"  ; the command
        ${IfNot} ${Errors}
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(InUse)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} 17763
        MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
        Abort
    ${EndIf}
    SectionSetSize 0 ${KILOBYTES}
FunctionEnd

Function OpenWindow
    SetOutPath $DOCUMENTS
    Exec '${WINDOW}'
FunctionEnd

Section
    ; Before the earlier version goes, make sure that this one can come.
    ClearErrors
    CreateDirectory $INSTDIR
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        MessageBox MB_ICONSTOP "$(ReadOnly)" /SD IDOK
        Abort
    ${EndIf}
    Delete $0

    ; Only the earlier version's uninstaller knows which files it had.
    ${If} ${FileExists} "$INSTDIR\uninstall-fcm.exe"
        !insertmacro WaitUntilClosed $INSTDIR
        ExecWait '"$INSTDIR\uninstall-fcm.exe" /S _?=$INSTDIR'
    ${EndIf}

    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\uninstall-fcm.exe"
    File /r "${WORK}/files/*"

    InitPluginsDir
    SetOutPath "$PLUGINSDIR\unpacking"
    File "${WORK}/unpack.py"
    SetCompress off
    File "${WORK}/libraries.tar.zst"
    SetCompress auto
    SetOutPath $INSTDIR
    ; The bar stands still through this longest step, so show the list that grows.
    DetailPrint "$(Unpacking)"
    SetDetailsView show
    nsExec::ExecToLog '"${RUNTIME}\python.exe" -I -B "$PLUGINSDIR\unpacking\unpack.py"'
    Pop $0
    ${If} $0 != 0
        MessageBox MB_ICONSTOP "$(Incomplete)" /SD IDOK
        Abort
    ${EndIf}

    SetOutPath $DOCUMENTS  ; where the shortcuts start
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${RUNTIME}\pythonw.exe" "-I -m fcm_gui" "${RUNTIME}\icon.ico"
    CreateShortcut "$SMPROGRAMS\fcm command prompt.lnk" "$SYSDIR\cmd.exe" '/K set "PATH=$INSTDIR;%PATH%"'

    WriteRegStr HKCU "Software\Classes\.fcmw" "" "${PROJECT}"
    WriteRegStr HKCU "Software\Classes\${PROJECT}" "" "$(ProjectKind)"
    WriteRegStr HKCU "Software\Classes\${PROJECT}\DefaultIcon" "" "${RUNTIME}\icon.ico"
    WriteRegStr HKCU "Software\Classes\${PROJECT}\shell\open" FriendlyAppName "${NAME}"
    WriteRegStr HKCU "Software\Classes\${PROJECT}\shell\open\command" "" '${WINDOW} "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${RUNTIME}\icon.ico"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall-fcm.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall-fcm.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed $INSTDIR
    !include "${WORK}/remove.nsh"
    Delete "$INSTDIR\uninstall-fcm.exe"
    RMDir $INSTDIR

    ; A later copy in another folder has taken over the shortcuts and the file type.
    ReadRegStr $0 HKCU "${ENTRY}" InstallLocation
    ${If} $0 == $INSTDIR
        Delete "$SMPROGRAMS\${NAME}.lnk"
        Delete "$SMPROGRAMS\fcm command prompt.lnk"
        ReadRegStr $0 HKCU "Software\Classes\.fcmw" ""
        ${If} $0 == "${PROJECT}"
            DeleteRegKey HKCU "Software\Classes\.fcmw"
        ${EndIf}
        DeleteRegKey HKCU "Software\Classes\${PROJECT}"
        DeleteRegKey HKCU "${ENTRY}"
        !insertmacro AnnounceFileTypes
    ${EndIf}
SectionEnd
