/* Generated from static/src by `make client`. Do not edit. */
import{z as a}from"./chunk-G46GDKQD.js";import"./chunk-CU5MN5GG.js";export{a as createTable};
