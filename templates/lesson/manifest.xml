<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="mcc-calculator-course-{{ lang.code }}" version="{{ version }}" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{{ _("The MCC in eight lessons") }}</title>
      <item identifier="lessons" identifierref="page" isvisible="true">
        <title>{{ _("The MCC in eight lessons") }}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
